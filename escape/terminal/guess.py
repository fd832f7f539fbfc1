"""`escape guess`."""

import random

from escape.common.wording import count
from escape.rules.secret_number import SecretNumberGame
from escape.terminal.prompts import get_int_range


def play_guess(highest: int, rng: random.Random) -> None:
    """Play the secret number until it is found."""
    game = SecretNumberGame(highest, rng)
    prompt = f"Guess a number between 1 and {highest} (q to quit): "
    while True:
        game.submitAGuess(get_int_range(prompt, 1, highest))
        if game.guessIsCorrect():
            break
        print("Too High" if game.guessIsTooHigh() else "Too Low")
    print(f"Correct! It only took you {count(game.getNumberOfGuesses(), 'guess', 'guesses')}!")
