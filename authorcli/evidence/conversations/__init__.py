"""Mail and chat exports, as messages with their senders."""
