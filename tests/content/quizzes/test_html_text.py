import pytest

from escape.content.quizzes.html_text import plain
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
        ('What is this? <img alt="a > b" src="a.png">', "picture"),
        ("<p><svg></svg>What?</p>", "picture"),
        ('<audio controls><source src="a.mp3"></audio> Who sings?', "sound"),
        ('<video src="a.mp4"></video>', "video"),
        ('Read <a href="@@PLUGINFILE@@/a.pdf">this</a>', "file"),
        ("<p><math><mi>x</mi></math></p>", "formula"),
    ],
)
def test_what_cannot_be_shown(html, need):
    with pytest.raises(Unplayable, match=need):
        plain(html)
