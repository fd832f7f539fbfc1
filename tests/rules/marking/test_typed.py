import random
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from escape.common.answers import word_key
from escape.common.errors import BadInput
from escape.rules.marking.explaining import how_marked
from escape.rules.marking.typed import judge, judge_plainly
from escape.rules.rooms.model import Question

seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)


def verdict(key, typed, text="Well?", others=(), **details):
    keys = (key,) if isinstance(key, str) else key
    try:
        return judge(Question(text, accepted=keys, **details), typed, others).name.lower()
    except BadInput:
        return "again"


def cases(table):
    rows = [[cell.strip() for cell in line.split(" ¦")] for line in table.strip().splitlines()]
    return pytest.mark.parametrize(
        ("key", "typed", "expected", "text"), [(*row, "Well?")[:4] for row in rows]
    )


@cases("""
Washington, D.C. ¦ washington dc ¦ right
Washington, D.C. ¦ Washington,DC ¦ right
washington dc ¦ Washington, D.C. ¦ right
¿Cómo estás? ¦ cómo estás ¦ right ¦ Translate: How are you?
Ça va ? ¦ ça va ¦ right
¡Hola! ¦ hola ¦ right
twenty-one ¦ twenty one ¦ right
twenty one ¦ Twenty-one! ¦ right
e-mail ¦ email ¦ right
U.S.A. ¦ usa ¦ right
St. Louis ¦ st louis ¦ right
July 4, 1776 ¦ july 4 1776 ¦ right
carbon-14 ¦ carbon 14 ¦ right
"Hamlet" ¦ hamlet ¦ right
Newton's first law ¦ newtons first law ¦ right
O'Brien ¦ obrien ¦ right
don't ¦ dont ¦ right
你好。 ¦ 你好 ¦ right
it's ¦ its ¦ almost
its ¦ it's ¦ almost
we're ¦ were ¦ almost
can't ¦ cant ¦ almost
It's raining ¦ its raining ¦ almost
the dogs' bowls ¦ the dog's bowls ¦ almost
re-sign ¦ resign ¦ almost
Let's eat, Grandma ¦ Let's eat Grandma ¦ almost ¦ Add the comma.
Yes, I do ¦ yes I do ¦ wrong ¦ Mend this: yes I do
Yes, I do ¦ yes I, do ¦ almost ¦ Mend this: yes I do
C# ¦ C ¦ wrong
C++ ¦ c ¦ wrong
<= ¦ < ¦ wrong
s[1:] ¦ s[1] ¦ wrong
s[1:] ¦ s1 ¦ wrong
print() ¦ print ¦ wrong
os.path ¦ os path ¦ wrong
font-size ¦ font size ¦ wrong ¦ Which CSS property sizes text?
'abc' ¦ abc ¦ wrong ¦ What does `repr(word)` give?
x-y ¦ xy ¦ wrong
n! ¦ n ¦ wrong
-ing ¦ ing ¦ wrong
mass - weight ¦ mass weight ¦ wrong
1, 2 ¦ 12 ¦ wrong
3.5 apples ¦ 35 apples ¦ wrong
-4 degrees ¦ 4 degrees ¦ wrong
3 p.m. ¦ 3pm ¦ right
iron(III) chloride ¦ iron III chloride ¦ right
porque ¦ por que ¦ almost
a lot ¦ alot ¦ almost
Maße ¦ Masse ¦ almost
don't ¦ dont ¦ almost ¦ Write the short form of "do not".
twenty-one ¦ twenty one ¦ wrong ¦ Which is right: twenty one or twenty-one?
Washington, D.C. ¦ Washington DC ¦ right ¦ Is it Washington DC or Boston?
¡No hables! ¦ no hables ¦ right ¦ Give the negative command of hablar.
abc-abd ¦ abc abd ¦ wrong ¦ Expand ab(c - d)
break; ¦ break: ¦ wrong
'hi' ¦ hi ¦ wrong ¦ What does repr('hi') give?
<= ¦ ≤ ¦ wrong ¦ Which Python operator means at most?
""")
def test_punctuation(key, typed, expected, text):
    assert verdict(key, typed, text) == expected


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        *(
            ("x⁵", "x^5", True),
            ("H₂O", "H2O", True),
            ("3 1/2", "3½", True),
            ("x⁻¹", "x^(-1)", True),
        ),
        *(("xⁿ⁺¹", "x^(n+1)", True), ("Ca²⁺", "Ca2+", True), ("x ≤ 3", "x<=3", True)),
        *(
            ("2π", "2pi", True),
            ("√2", "sqrt(2)", True),
            ("3 × 4", "3x4", True),
            ("cœur", "coeur", True),
        ),
        *(("5²", "52", False), ("x²", "x2", False), ("101₂", "1012", False), ("3½", "31/2", False)),
        *(("xⁿ⁺¹", "x^n+1", False), ("log₂8", "log28", False), ("x₂", "x²", False)),
        *(("SO₄²⁻", "SO4^2-", True), ("¹⁴C", "14C", True), ("19ᵗʰ", "19th", True)),
        *(("ΔH", "delta H", True), ("5 µm", "5 um", True), ("F♯", "F#", True), ("±3", "+-3", True)),
        *(("6 × 10²³", "6e23", True), ("CuSO₄·5H₂O", "CuSO4.5H2O", True), ("45°N", "45 N", True)),
        *(("2·3", "2.3", False), ("x±3", "x+-3", False), ("2ᵃ", "2a", False)),
        *(("var_1", "var1", False), ("x^(2)3", "x^23", False), ("aₙ₊₁", "an+1", False)),
    ],
)
def test_what_a_keyboard_cannot_type_is_right_both_ways_round(one, other, same):
    assert {verdict(one, other) == "right", verdict(other, one) == "right"} == {same}


@cases("""
x = 3 ¦ 3 ¦ right
x = 3 ¦ 3 = x ¦ right
A = lw ¦ lw ¦ right
x = 1/2 ¦ 0.5 ¦ right
x = 4 ¦ 4 ¦ right ¦ Solve x - 4 = 0
x = 3 ¦ y = 3 ¦ wrong
x = 3 ¦ -3 ¦ wrong
x > 3 ¦ 3 ¦ wrong
x = 3 ¦ 3 ¦ wrong ¦ What is the equation of the vertical line through (3, 1)?
x = 3 ¦ 3 ¦ wrong ¦ Assign three to x, in Python.
-4 ¦ y = -4 ¦ right ¦ Solve y + 4 = 0
-4 ¦ y=−4 ¦ right ¦ Resuelve y + 4 = 0.
-4 ¦ y = 4 ¦ wrong ¦ Solve y + 4 = 0
-4 ¦ 4 ¦ wrong ¦ Solve y + 4 = 0
-4 ¦ x = -4 ¦ again ¦ Solve y + 4 = 0
4 ¦ y = 4 ¦ right ¦ If x = 2 and y = 2x, find y.
4 ¦ x = 4 ¦ again ¦ If x = 2 and y = 2x, find y.
y = 2x+1 ¦ 1+2x ¦ right ¦ Make y the subject of y - 1 = 2x
40 ¦ 40 seconds ¦ right ¦ How many seconds?
40 ¦ 40s ¦ right ¦ How many seconds?
40 ¦ 41 seconds ¦ wrong ¦ How many seconds?
120 ¦ 120 minutes ¦ again ¦ How many seconds are in 2 minutes?
120 ¦ 120 min ¦ right ¦ Convert a time of 2 in hours to minutes.
40 seconds ¦ 40 ¦ right ¦ How many seconds?
40 seconds ¦ 40 minutes ¦ wrong ¦ How many seconds?
40 cm ¦ 40 centimetres ¦ right
40 cm ¦ 40 ¦ wrong
40 cm ¦ 40 m ¦ wrong
12 ¦ 12 cm² ¦ right ¦ What is the area, in square centimetres?
12 ¦ 12 cm ¦ again ¦ What is the area, in square centimetres?
12 ¦ 12 metres ¦ again ¦ How many metres per second?
8 ¦ 8 legs ¦ right ¦ How many legs has a spider?
8 ¦ 8 patas ¦ right ¦ ¿Cuántas patas tiene una araña?
8 ¦ 8 thousand ¦ again ¦ How many legs has a spider?
5 ¦ 5 apples ¦ right ¦ How many more red apples are there?
25 ¦ 25% ¦ right ¦ What percentage is left?
25 ¦ 25% ¦ again ¦ What is left?
5 ¦ $5 ¦ right ¦ How many dollars?
90 ¦ 90° ¦ right ¦ How many degrees are in a right angle?
3 ¦ 3a ¦ again ¦ What is the gradient in a line y = 3x?
6 ¦ x = 6 ¦ again ¦ Solve 3x + 1 = 10. What is 2x?
7 ¦ x = 7 ¦ again ¦ Evaluate 2x + 1 for x = 3.
4 ¦ x = 4 ¦ right ¦ What is the solution of 2x = 8?
x = 4 ¦ 4 ¦ right ¦ Solve the equation for x: 2x = 8
50 ¦ 50 s ¦ again ¦ Time is measured in seconds. Find the distance.
16 ¦ 16 cm ¦ again ¦ Find the area of a square whose side, in cm, is 4.
5 ¦ 5a ¦ again ¦ (a) What is 2 + 3?
5 ¦ 5 m ¦ again ¦ How many metres per minute?
4 ¦ 4 kW ¦ again ¦ How many kilowatt hours?
50% ¦ 50 ¦ right ¦ Convert 0.5 to a percentage.
""")
def test_names_and_units(key, typed, expected, text):
    assert verdict(key, typed, text) == expected


@cases("""
2x+1 ¦ 1+2x ¦ right
2x+1 ¦ 1 + 2*x ¦ right
x² - 3x + 2 ¦ 2-3x+x^2 ¦ right
(x+2)(x+3) ¦ (x+3)(x+2) ¦ right
2(x+2)²(x-3) ¦ 2(-3+x)(2+x)^2 ¦ right
2x-1 ¦ 1-2x ¦ wrong
2x ¦ x+x ¦ wrong
(x+2)(x+3) ¦ x^2+5x+6 ¦ wrong
(x+2)²(x+3) ¦ (x+3)²(x+2) ¦ wrong
(x+2)/(x+3) ¦ (x+3)/(x+2) ¦ wrong
sin(x+2)(x+3) ¦ sin(x+3)(x+2) ¦ wrong
2^(x+2)(x+3) ¦ 2^(x+3)(x+2) ¦ wrong
x^-1+2 ¦ x^2-1 ¦ wrong
(x+1,2) ¦ (1,2+x) ¦ wrong
(1 2)(2 3) ¦ (2 3)(1 2) ¦ wrong
Ctrl+C ¦ C+Ctrl ¦ wrong
1914-1918 ¦ -1918+1914 ¦ wrong
x⁵ ¦ x**5 ¦ right
x = 3, y = 2 ¦ y=2 x=3 ¦ right
x = 3, y = 2 ¦ x=2, y=3 ¦ wrong
x = 3, y = 2 ¦ x = 3 or y = 2 ¦ wrong
x = 3 or x = -3 ¦ x = -3, x = 3 ¦ right
x = 3 or x = -3 ¦ x = 3 ¦ wrong
a+b ¦ b+a ¦ wrong ¦ Concatenate the strings a and b.
x²+2x+3 ¦ 3+x^2+2x ¦ wrong ¦ Write in descending order: 2x + 3 + x²
x²+2x+3 ¦ 3+x^2+2x ¦ wrong ¦ Tidy up 2x + 3 + x²
2x+2 ¦ 2(x+1) ¦ again ¦ Expand 2(x + 1).
(x+2)(x+3) ¦ x^2+5x+6 ¦ again ¦ Factorise x² + 5x + 6
""")
def test_order(key, typed, expected, text):
    assert verdict(key, typed, text) == expected


@cases("""
3/4 ¦ 6/8 ¦ again ¦ Simplify 6/8
3/4 ¦ 9/12 ¦ again ¦ Simplify 6/8
3/4 ¦ 2/4 ¦ again ¦ Simplify 6/8
3/4 ¦ 9/12 ¦ again
3/4 ¦ 1/2 ¦ wrong ¦ Simplify 6/8
3/4 ¦ ¾ ¦ right ¦ Simplify 6/8
3/4 ¦ 0.75 ¦ right
3/4 ¦ 0.75 ¦ again ¦ Write 75% as a fraction.
3/4 ¦ 0.75 ¦ again ¦ What is 0.75 in quarters?
0.75 ¦ 3/4 ¦ again ¦ Write 3/4 as a decimal.
2/3 ¦ 14/21 ¦ again ¦ Write 14/21 in its lowest terms.
3 ¦ 12/4 ¦ again ¦ What is 12 ÷ 4?
3 ¦ 6/2 ¦ again ¦ What is 12 ÷ 4?
3 1/2 ¦ 7/2 ¦ again ¦ Write 14/4 as a mixed number.
3 1/2 ¦ 3.5 ¦ right
2.5 ¦ 5/2 ¦ right
2.5 ¦ 2,5 ¦ right
6/8 ¦ 3/4 ¦ right
6/8 ¦ 9/12 ¦ wrong ¦ Write three quarters with a denominator of 8.
3/4 ¦ 2/3 ¦ wrong ¦ Which is larger, 2/3 or 3/4?
1000000 ¦ 1,000,000 ¦ right
1 000 ¦ 1000 ¦ right
1,000 ¦ 1000 ¦ right
1,000 ¦ 1 ¦ wrong
1000 ¦ 1.000 ¦ again
1000 ¦ 2.000 ¦ again
3.142 ¦ 3142 ¦ wrong
π ¦ pi ¦ wrong ¦ Type the symbol for pi.
lambda ¦ λ ¦ wrong ¦ Name the letter λ.
π ¦ pi ¦ right ¦ Which is greater, pi or 3?
H₂O ¦ H2O ¦ right ¦ Which is water: H2O or CO2?
x⁵ ¦ x^2*x^3 ¦ again ¦ Simplify x² · x³
4/8 ¦ 2/4 ¦ wrong ¦ Write 1/2 in eighths.
3.00 ¦ 3 ¦ wrong ¦ Round 2.996 to 3 significant figures.
2.5 ¦ 2.50 ¦ right ¦ Give 2.499 to two decimal places.
0101 ¦ 101 ¦ wrong ¦ Write five in four bits.
7.0 ¦ 7 ¦ wrong ¦ What is 14 / 2 in Python?
2 ¦ 2.0 ¦ wrong ¦ What is 5 // 2 in Python?
20.0 ¦ 20 ¦ right ¦ What is the tension in the string?
4.5e3 ¦ 45e2 ¦ wrong ¦ Write 4500 in scientific notation.
4500 ¦ 45e2 ¦ again ¦ Write 4.5e3 as an ordinary number.
""")
def test_numbers_and_copies(key, typed, expected, text):
    assert verdict(key, typed, text) == expected


@cases("""
café ¦ cafe ¦ almost
Łódź ¦ lodz ¦ almost
Mädchen ¦ Maedchen ¦ almost
¿Cómo estás? ¦ como estas ¦ almost
photosynthesis ¦ photosynthsis ¦ almost
photosynthesis ¦ photosynthesiss ¦ almost
photosynthesis ¦ photosnythesis ¦ almost
the Industrial Revolution ¦ the industrial revolusion ¦ almost
the Industrial Revolution ¦ she industrial revolution ¦ wrong
photosynthesis ¦ fotosynthsis ¦ wrong
Paris ¦ Parts ¦ wrong
Apollo 11 mission ¦ Apollo 12 mission ¦ wrong
がっこう ¦ かっこう ¦ wrong
absorption ¦ adsorption ¦ wrong ¦ Is it absorption or adsorption?
necessary ¦ neccessary ¦ wrong ¦ Correct the spelling: neccessary
""")
def test_near_misses(key, typed, expected, text):
    assert verdict(key, typed, text) == expected
    lenient = verdict(key, typed, text, marking="lenient")
    assert lenient == ("right" if expected == "almost" else expected)


@pytest.mark.parametrize("marking", ["usual", "lenient"])
def test_another_questions_key_is_never_an_almost(marking):
    assert verdict("él", "El", others=["el"], marking=marking) == "wrong"


@cases("""
tt ¦ Tt ¦ wrong ¦ What is the genotype of a short plant?
AaBb ¦ aabb ¦ wrong
XX ¦ xx ¦ right ¦ What is a woman's genotype?
Dominant ¦ dominant ¦ right ¦ Is the allele dominant or recessive?
CO ¦ Co ¦ wrong
CO ¦ co ¦ right
5 mW ¦ 5 MW ¦ wrong
NaCl ¦ nacl ¦ right
ls | wc -l ¦ ls | wc -L ¦ wrong
ls | wc -l ¦ Ls|wc -l ¦ right
Bill ¦ bill ¦ wrong ¦ Which is the name: bill or Bill?
I live in Paris ¦ i live in Paris ¦ wrong ¦ Capitalise this: i live in paris
Paris ¦ paris ¦ right ¦ Name the capital of France, in lower case.
""")
def test_capitals_count_only_where_they_make_the_answer(key, typed, expected, text):
    assert verdict(key, typed, text) == expected


@pytest.mark.parametrize(("key", "other"), [("Tt", "tt"), ("porque", "por que"), ("<=", "≤")])
def test_ruling_out_a_lookalike_leaves_the_key_right(key, other):
    assert verdict(key, key, "In Python?", not_right=(other,)) == "right"


@pytest.mark.parametrize(
    ("text", "typed", "keys", "tolerance"),
    [
        ("Ann has 0.5 kg and Bo has 0.25 kg. How much has Bo?", "0.25", ("1/4", "1/2"), None),
        ("Round 3.14159 to two places.", "3.14159", ("3.14", "2.71"), "0.01"),
        ("Mend one: neccessary, seperate", "seperate", ("separate", "necessary"), None),
        ("How far?", "6/8 km", ("3/4 km", "3/4 m", "1/4 km"), None),
        ("Solve it.", "x = 6/8", ("x = 3/4", "y = 3/4", "x = 1/4"), None),
    ],
)
def test_being_asked_again_does_not_tell_one_key_from_another(text, typed, keys, tolerance):
    assert len({verdict(key, typed, text, tolerance=tolerance) for key in keys}) == 1


def test_a_question_full_of_brackets_is_still_marked():
    assert verdict("2x+1", "1+2x", "(" * 1400 + "x" + ")" * 1400) == "right"


def test_the_teacher_is_told_of_a_key_that_cannot_be_typed():
    def warns(*keys):
        return "keyboards" in how_marked(Question("Well?", accepted=keys))

    assert [warns("A ∩ B"), warns("A ∩ B", "A and B"), warns("x ≤ 3")] == [True, False, False]


def test_exact_counts_case_accents_and_form_but_not_the_keyboard():
    def exact(key, typed):
        return verdict(key, typed, marking="exact")

    assert [exact("tt", typed) for typed in (" tt", "Tt", "t t", "tt.")] == [
        "right",
        *["wrong"] * 3,
    ]
    assert {exact("café", "cafe"), exact("0.50", "0.5"), exact("2x+1", "1+2x")} == {"wrong"}
    assert {exact("it's", "it’s"), exact("H₂O", "H2O"), exact("café", "cafe\u0301")} == {"right"}


def test_a_tolerance_does_not_let_the_questions_own_number_in():
    def rounded(typed):
        return verdict("3.14", typed, "Round 3.14159 to two places.", tolerance="0.01")

    assert [*map(rounded, ("3.14159", "3.14", "3.15", "3.2"))] == [
        "again",
        "right",
        "right",
        "wrong",
    ]


def test_a_key_as_its_file_wrote_it_is_right_and_a_listed_wrong_answer_is_not():
    grouped = {"written": ("25.000",)}
    assert [verdict("25000", one, **grouped) for one in ("25.000", "25")] == ["right", "wrong"]
    assert verdict("3/4", "0.75", not_right=("0.75",)) == "wrong"


def test_the_first_rules_stay_as_they_were():
    def plainly(key, typed):
        return judge_plainly(Question("Simplify 6/8", accepted=(key,)), typed).name

    assert [plainly("3/4", "6/8"), plainly("twenty-one", "twenty one")] == ["RIGHT", "WRONG"]


PIECES = [*"0123456789xyab+-*/^()=.,' !?²½₂×é", "sqrt", " cm", "word", "e9", "How many ", " in "]
anything = st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=12)
typeable = anything.filter(word_key)


@seeded
@given(typeable, anything, st.sampled_from(["usual", "exact", "lenient"]))
def test_the_key_as_written_is_always_right(key, text, marking):
    key = " ".join(key.split())
    assert verdict(key, key, f"{text} {key}", marking=marking) == "right"


@seeded
@given(typeable, typeable, anything)
def test_any_text_gets_a_verdict_and_lenient_only_forgives_an_almost(key, typed, text):
    usual = verdict(key, typed, text)
    assert verdict(key, typed, text, marking="lenient") == usual.replace("almost", "right")


@seeded
@given(st.fractions(-50, 50, max_denominator=12), st.fractions(-50, 50, max_denominator=12))
def test_another_number_is_never_right_however_it_is_dressed(key, other):
    text = "Solve x + 1 = 2. How many seconds?"
    for form in ("{}", "x = {}", "{} seconds", "{}."):
        found = verdict(str(key), form.format(other), text)
        assert (found == "right") == (key == other)
        assert verdict(str(key), form.format(key), text) == "right"


def expression(rng, depth=2):
    """A random tree of sums, products, quotients and powers."""
    if not depth or rng.random() < 0.2:
        return rng.choice(["x", "y", 2, 3])
    return (rng.choice("++--**/^"), expression(rng, depth - 1), expression(rng, depth - 1))


def written(tree):
    if not isinstance(tree, tuple):
        return str(tree)
    sign, left, right = tree
    if sign == "+":
        return f"{written(left)}+{written(right)}"
    bracketed = [
        f"({written(one)})" if isinstance(one, tuple) else str(one) for one in (left, right)
    ]
    is_implied = sign == "*" and isinstance(right, tuple)
    return ("" if is_implied else sign).join(bracketed)


def value(tree):
    if not isinstance(tree, tuple):
        return {"x": 1.37, "y": 0.61}.get(tree, tree)
    sign, left, right = tree[0], value(tree[1]), value(tree[2])
    if sign == "^":
        return abs(left or 1) ** max(-9, min(9, right))
    return {"+": left + right, "-": left - right, "*": left * right, "/": left / (right or 7)}[sign]


def mirrored(tree, rng):
    if not isinstance(tree, tuple):
        return tree
    sides = [mirrored(side, rng) for side in tree[1:]]
    return (tree[0], *(sides[::-1] if rng.random() < 0.5 else sides))


def test_a_reordering_is_right_only_if_it_has_the_same_value():
    rng, reordered = random.Random(1), 0
    for _ in range(1500):
        key = expression(rng, 3)
        typed = mirrored(key, rng)
        if verdict(written(key), written(typed)) == "right":
            assert value(typed) == pytest.approx(value(key)), (written(key), written(typed))
            reordered += written(key) != written(typed)
    assert reordered > 50


@seeded
@given(st.integers(1, 30), st.integers(2, 30), st.integers(2, 5))
def test_an_unreduced_fraction_is_asked_again_whether_right_or_wrong(top, bottom, factor):
    assert verdict(str(Fraction(7, 9)), f"{top * factor}/{bottom * factor}") == "again"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("A cell is 0.05 mm wide. How wide is it in micrometres?", "“mm” is not the unit that"),
        ("How wide is it?", "Type the number alone, without “mm”"),
    ],
)
def test_a_number_in_another_unit_is_told_so(text, said):
    with pytest.raises(BadInput, match=said):
        judge(Question(text, accepted=("50",)), "50 mm")
