"""Talking to Kafka. Nothing here knows what a turn is."""
