<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  <question type="category"><category><text>$course$/top/Nature</text></category></question>
  <question type="multichoice">
    <questiontext format="html">
      <text><![CDATA[<p>Which are trees?</p><img src="@@PLUGINFILE@@/a%20b.png?time=1" alt="A wood">]]></text>
      <file name="a b.png" path="/" encoding="base64">b25l</file>
    </questiontext>
    <generalfeedback><text>Trees have trunks.</text></generalfeedback>
    <correctfeedback><text>Your answer is correct.</text></correctfeedback>
    <single>false</single>
    <answer fraction="50"><text>Oak</text><feedback><text>Yes.</text></feedback></answer>
    <answer fraction="-100"><text>Moss</text><feedback><text>No.</text></feedback></answer>
    <answer fraction="50"><text>Elm</text></answer>
    <answer fraction="0"><text></text></answer>
    <hint format="html"><text>Think tall.</text></hint>
  </question>
  <question type="truefalse">
    <questiontext format="markdown">
      <text>This is a fern. ![](@@PLUGINFILE@@/a%20b.png)</text>
      <file name="a b.png" path="/" encoding="base64">dHdv</file>
    </questiontext>
    <answer fraction="0"><text>true</text></answer>
    <answer fraction="100"><text>false</text></answer>
  </question>
  <question type="description"><questiontext><text>Use no notes.</text></questiontext></question>
  <question type="shortanswer">
    <questiontext format="plain_text"><text>The symbol for &lt;b&gt;cobalt&lt;/b&gt;?</text></questiontext>
    <usecase>1</usecase>
    <answer fraction="100"><text>Co</text></answer>
    <answer fraction="0"><text>CO</text></answer>
    <answer fraction="0"><text>*</text></answer>
  </question>
  <question type="numerical">
    <questiontext><text>How tall?</text></questiontext>
    <answer fraction="100"><text>1.250</text><tolerance>0.05</tolerance></answer>
    <units>
      <unit><multiplier>1</multiplier><unit_name>m</unit_name></unit>
      <unit><multiplier>100</multiplier><unit_name>cm</unit_name></unit>
    </units>
  </question>
  <question type="matching">
    <questiontext><text>Match the young.</text></questiontext>
    <subquestion format="html"><text>&lt;p&gt;cat&lt;/p&gt;</text><answer><text>kitten</text></answer></subquestion>
    <subquestion><text></text><answer><text>foal</text></answer></subquestion>
    <subquestion><text>cow</text><answer><text>calf</text></answer></subquestion>
  </question>
  <question type="ordering">
    <questiontext><text>Youngest first.</text></questiontext>
    <answer fraction="1"><text>egg</text></answer>
    <answer fraction="2"><text>tadpole</text></answer>
    <answer fraction="3"><text>frog</text></answer>
  </question>
  <question type="gapselect">
    <questiontext><text>Bees [[3]] in [[2]].</text></questiontext>
    <selectoption><text>bark</text><group>1</group></selectoption>
    <selectoption><text>hives</text><group>2</group></selectoption>
    <selectoption><text>hum</text><group>1</group></selectoption>
    <selectoption><text>dens</text><group>2</group></selectoption>
  </question>
  <question type="cloze">
    <questiontext><text><![CDATA[<p>Pick {1:MR:=a\}~b~=it&#39;s#Good} and {1:SA:=R&amp;D}.</p>]]></text></questiontext>
  </question>
  <question type="kprime">
    <questiontext><text>Judge these.</text></questiontext>
    <row number="1"><optiontext><text>Owls fly.</text></optiontext></row>
    <row number="2"><optiontext><text>Eels fly.</text></optiontext></row>
    <column number="1"><responsetext><text>True</text></responsetext></column>
    <column number="2"><responsetext><text>False</text></responsetext></column>
    <weight rownumber="1" columnnumber="1"><value>1.000</value></weight>
    <weight rownumber="2" columnnumber="1"><value>0.000</value></weight>
    <weight rownumber="2" columnnumber="2"><value>1.000</value></weight>
  </question>
  <question type="essay"><questiontext><text>Discuss.</text></questiontext></question>
  <question type="calculated"><questiontext><text>Add {a} and {b}.</text></questiontext></question>
  <question type="ddmarker"><questiontext><text>Mark the root.</text></questiontext></question>
</quiz>
