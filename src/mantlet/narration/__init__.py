"""Turns the rules' events into steps and sentences. It applies no rule itself."""
