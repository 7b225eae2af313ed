"""The project directory and the model file."""
