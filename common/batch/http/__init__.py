"""Requests to outside services: paced, retried and cached."""
