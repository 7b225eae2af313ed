"""From text to sentences, dependencies and trees."""
