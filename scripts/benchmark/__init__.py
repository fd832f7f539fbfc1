"""Runs the real bot beside the floor bot, against a stand-in for Discord on 127.0.0.1."""
