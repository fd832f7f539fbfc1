"""QTI 1.2 and 2.1, as Canvas and Blackboard export them."""
