import random

import pytest

from escape import SecretNumberGame


def verdicts(game):
    return game.guessIsTooLow(), game.guessIsCorrect(), game.guessIsTooHigh()


def test_nothing_is_judged_before_a_guess():
    game = SecretNumberGame()
    assert (verdicts(game), game.getNumberOfGuesses()) == ((False, False, False), 0)


@pytest.mark.parametrize("seed", range(20))
def test_each_guess_is_judged_and_counted(seed):
    secret, game = random.Random(seed).randint(1, 10), SecretNumberGame(rng=random.Random(seed))
    for guess in range(1, 11):
        game.submitAGuess(guess)
        assert verdicts(game) == (guess < secret, guess == secret, guess > secret)
        assert game.getNumberOfGuesses() == guess


@pytest.mark.parametrize("guess", [0, 11, "5", 5.0, None, True])
def test_a_bad_guess_is_not_counted(guess):
    game = SecretNumberGame()
    with pytest.raises(ValueError, match="from 1 to 10"):
        game.submitAGuess(guess)
    assert game.getNumberOfGuesses() == 0
