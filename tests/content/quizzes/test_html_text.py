import pytest

from escape.content.quizzes.html_layout import Surroundings
from escape.content.quizzes.html_text import plain
from escape.content.quizzes.pictures import picture_mark
from escape.content.quizzes.playable import Unplayable


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("Fish &amp; chips, caf&eacute;&nbsp;&#8364;", "Fish & chips, café €"),
        ('<p dir="ltr">One\n  two</p>\n<p>Three<br>four<br></p>', "One two\n\nThree\nfour"),
        ("One<br/>two", "One\ntwo"),
        ("Is <b>this</b> <em>it</em>?", "Is this it?"),
        ("<b>Run</b>:\nif x:\n    y", "Run:\nif x:\n    y"),
        ("<p>What does the &lt;b&gt; tag do?</p>", "What does the <b> tag do?"),
        ("<p>List<int> a<b and c>d &&not &copy</p>", "List<int> a<b and c>d &&not &copy"),
        ("Which element is in H<sub>2</sub>O?", "Which element is in H₂O?"),
        ("10<sup>-3</sup> 2<sup>x+1</sup>y a<sub>ij</sub>", "10⁻³ 2^(x+1)y a_(ij)"),
        ("2<sup>2<sup>3</sup></sup> 1<sup>st</sup> e<sup>st</sup>", "2^(2³) 1st e^(st)"),
        ('10<span style="vertical-align: super"><span>2</span>3</span>', "10²³"),
        ("<ul><li><p>a</p><ol start=3><li>b</li><li>c</li></ol></li></ul>", "• a\n  3. b\n  4. c"),
        ('<ol type="I"><li>a</li> <li>b</li></ol>', "I. a\nII. b"),
        ("Run<pre><code>if a &lt; b:\n  c<br>d</code></pre>", "Run\n\n```\nif a < b:\n  c\nd\n```"),
        (
            "<table><tr><th>x</th> <th>y</th></tr><tr><td><p>1</p></td><td>2</td></tr></table>",
            "x | y\n1 | 2",
        ),
        ("<p>a<!-- b --><style>p {}</style> c</p>", "a c"),
        ("Name the underlined word: a <u>red</u> hen", "Name the underlined word: a _red_ hen"),
        ("<del>5</del> 6", "~~5~~ 6"),
        ('See <a href="https://example.org">this</a>.', "See this (https://example.org)."),
    ],
)
def test_html_becomes_what_a_student_sees(html, text):
    assert plain(html) == text


@pytest.mark.parametrize(
    "text",
    [
        "a < b && c > d",
        "x<y and y>z",
        "a<b and b>c",
        "List<int>\n    x;",
        "R&D; AT&T",
        "What does <b> do?",
        "What does <br> do?",
        "What does &amp; mean?",
        "What goes between <b> and </b>?",
        "Which tag is used in <b>x</b>?",
        'In HTML, what is <img src="a.png">?',
        'print("<b>x</b>")',
        "<br>",
        "<img>",
        "<p></p>",
        "<p>...</p>",
        "&nbsp;",
        "<title>Hi</title>",
    ],
)
def test_what_only_resembles_html_stays(text):
    assert plain(text) == text


def test_the_caller_may_know_better():
    assert plain("<b>x</b>", is_html=False) == "<b>x</b>"
    assert plain("A <b>tag", is_html=True) == "A tag"


@pytest.mark.parametrize(
    ("html", "need"),
    [
        ("<p>What is this? <img></p>", "picture"),
        ("<p><svg></svg>What?</p>", "picture"),
        ('<audio controls><source src="a.mp3"></audio> Who sings?', "sound"),
        ('<video src="a.mp4"></video>', "video"),
        ('Read <a href="@@PLUGINFILE@@/a.pdf">this</a>', "file"),
        ("<p><math><mi>x</math></p>", "damaged"),
        pytest.param("<p>a" + "<br>" * 20_000 + "</p>", "limit", id="long"),
        ("<p><math><apply><plus/><ci>x</ci></apply></math></p>", "cannot be shown"),
    ],
)
def test_what_cannot_be_shown(html, need):
    with pytest.raises(Unplayable, match=need):
        plain(html)


def test_a_picture_leaves_its_mark():
    shown = plain('What is this? <img alt="a > b" src="a%20b.png">')
    assert shown == f"What is this? {picture_mark('a%20b.png', 'a > b')}"


@pytest.mark.parametrize(
    ("image", "tex"),
    [
        ('src="/x" data-equation-content="a &lt; b"', "a < b"),
        ('src="https://school.example/equation_images/x%255E2%2520%252B1?scale=1"', "x^2 +1"),
        (r'src="https://latex.codecogs.com/png.latex?\dpi{90}&space;x+1"', "x+1"),
        ('src="https://chart.example/chart?cht=tx&amp;chl=a%2Bb"', "a+b"),
        ('src="a.png" alt="LaTeX: x^2"', "x^2"),
        ('src="a.png" class="texrender" alt="x+1"', "x+1"),
        (r'src="a.png" alt="$\frac{1}{2}$"', r"\frac{1}{2}"),
        ('src="a" data-mathml="«math»«msqrt»«mi»§#960;«/mi»«/msqrt»«/math»"', r"\sqrt{π}"),
    ],
)
def test_a_picture_of_a_formula_becomes_the_formula(image, tex):
    assert plain(f"Find <img {image}>.") == rf"Find \({tex}\)."


@pytest.mark.parametrize("alt", ["A latex glove", r"C:\pictures\cell.png", "Costs $5"])
def test_other_alt_text_is_no_formula(alt):
    assert plain(f'<img src="latex.png" alt="{alt}">') == picture_mark("latex.png", alt)


@pytest.mark.parametrize(
    ("mathml", "tex"),
    [
        (
            "<mfrac><mn>1</mn><mrow><mi>x</mi><mo>&minus;</mo><mn>2</mn></mrow></mfrac>",
            r"\frac{1}{x-2}",
        ),
        ("<msup><mi>x</mi><mn>10</mn></msup><mo>&lt;</mo><mn>5</mn><mo>%</mo>", r"x^{10}<5\%"),
        ("<mroot><mi>x</mi><mn>3</mn></mroot><mo>&times;</mo><mi>y</mi>", r"\sqrt[3]{x}\times y"),
        ("<mi>sin</mi><mfenced><mi>a</mi><mi>b</mi></mfenced>", r"\sin \left(a,b\right)"),
        ("<munderover><mo>∑</mo><mi>i</mi><mi>n</mi></munderover>", r"\sum _{i}^{n}"),
        ("<mover><mi>v</mi><mo>→</mo></mover><mtext> in m</mtext>", r"\vec{v}\text{ in m}"),
        (
            "<mtable><mtr><mtd><mn>1</mn></mtd><mtd><mn>2</mn></mtd></mtr></mtable>",
            r"\begin{matrix}1 & 2\end{matrix}",
        ),
        (
            "<mmultiscripts><mi>C</mi><mprescripts/><mn>6</mn><mn>14</mn></mmultiscripts>",
            "{}_{6}^{14}{C}",
        ),
        ('<semantics><mi>x</mi><annotation encoding="TeX">x_1</annotation></semantics>', "x_1"),
    ],
)
def test_mathml_becomes_tex(mathml, tex):
    assert plain(f"Find <math>{mathml}</math>.") == rf"Find \({tex}\)."


def test_a_formula_repeated_for_screen_readers_is_shown_once():
    hidden = '<span class="hidden-readable"><math><mi>x</mi></math></span>'
    assert plain(f'<p><img src="a" data-equation-content="x">{hidden}</p>') == r"\(x\)"


@pytest.mark.parametrize(
    "text",
    [
        "{mlang fr}Un chat{mlang} {mlang en}A cat{mlang}: 1",
        "{mlang fr}Un{mlang}{mlang en}A{mlang} {mlang en}cat{mlang}{mlang fr}chat{mlang}: 1",
        '<span lang="fr" class="multilang">Un <span>chat</span></span>\n'
        '<span class="multilang" lang="en">A cat</span>: 1',
    ],
)
def test_only_the_first_language_is_kept(text):
    around = Surroundings()
    assert plain(text, around=around) == "Un chat: 1"
    assert around.notes == ["Of several languages, only the first (fr) is kept."]


def test_a_quotation_in_another_language_stays():
    assert plain('Is <span lang="fr">chat</span> a noun?') == "Is chat a noun?"


def test_merged_cells_keep_the_others_in_their_columns():
    rows = '<tr><td rowspan="2">a</td><td colspan="2">b</td><td>c</td></tr><tr><td>d</td></tr>'
    assert plain(f"<table>{rows}</table>") == "a | b |  | c\n | d"


def test_underlining_is_shown_if_it_is_spoken_of_and_otherwise_named():
    assert plain("La palabra subrayada: <u>sol</u>") == "La palabra subrayada: _sol_"
    around = Surroundings()
    assert plain("A <u>red</u> hen", around=around) == "A red hen"
    assert around.notes == ["Underlining or highlighting is not shown."]
