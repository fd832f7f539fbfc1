<?xml version="1.0" encoding="UTF-8"?>
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2"><assessment ident="a" title="Nature"><section ident="root_section">
<item ident="multiple_choice">
  <itemmetadata><qtimetadata><qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>multiple_choice_question</fieldentry></qtimetadatafield></qtimetadata></itemmetadata>
  <presentation>
    <material><mattext texttype="text/html">&lt;p&gt;Which bird?&lt;/p&gt;&lt;img src="%24IMS-CC-FILEBASE%24/Uploaded%20Media/bird.png?canvas_download=1"&gt;</mattext></material>
    <response_lid ident="response1" rcardinality="Single"><render_choice>
      <response_label ident="1"><material><mattext texttype="text/plain">Swift</mattext></material></response_label>
      <response_label ident="2"><material><mattext texttype="text/plain">Ostrich</mattext></material></response_label>
    </render_choice></response_lid>
  </presentation>
  <resprocessing>
    <respcondition><conditionvar><other/></conditionvar><displayfeedback linkrefid="general_fb"/></respcondition>
    <respcondition><conditionvar><varequal respident="response1">1</varequal></conditionvar><displayfeedback linkrefid="1_fb"/></respcondition>
    <respcondition><conditionvar><varequal respident="response1">2</varequal></conditionvar><setvar action="Set" varname="SCORE">100</setvar></respcondition>
  </resprocessing>
  <itemfeedback ident="general_fb"><flow_mat><material><mattext texttype="text/plain">It runs.</mattext></material></flow_mat></itemfeedback>
  <itemfeedback ident="1_fb"><flow_mat><material><mattext texttype="text/plain">No.</mattext></material></flow_mat></itemfeedback>
</item>
<item ident="text_only">
  <itemmetadata><qtimetadata><qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>text_only_question</fieldentry></qtimetadatafield></qtimetadata></itemmetadata>
  <presentation>
    <material><mattext texttype="text/html">&lt;p&gt;Use no notes.&lt;/p&gt;</mattext></material>
  </presentation>
  <resprocessing>
  </resprocessing>
</item>
<item ident="multiple_answers">
  <itemmetadata><qtimetadata><qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>multiple_answers_question</fieldentry></qtimetadatafield></qtimetadata></itemmetadata>
  <presentation>
    <material><mattext texttype="text/html">Which are trees?</mattext></material>
    <response_lid ident="response1" rcardinality="Multiple"><render_choice>
      <response_label ident="1"><material><mattext texttype="text/plain">Oak</mattext></material></response_label>
      <response_label ident="2"><material><mattext texttype="text/plain">Moss</mattext></material></response_label>
      <response_label ident="3"><material><mattext texttype="text/plain">Elm</mattext></material></response_label>
    </render_choice></response_lid>
  </presentation>
  <resprocessing>
    <respcondition><conditionvar><and><varequal respident="response1">1</varequal><not><varequal respident="response1">2</varequal></not><varequal respident="response1">3</varequal></and></conditionvar><setvar action="Set" varname="SCORE">100</setvar></respcondition>
  </resprocessing>
</item>
<item ident="short_answer">
  <itemmetadata><qtimetadata><qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>short_answer_question</fieldentry></qtimetadatafield></qtimetadata></itemmetadata>
  <presentation>
    <material><mattext texttype="text/html">What do bees make?</mattext></material>
    <response_str ident="response1"><render_fib><response_label ident="answer1"/></render_fib></response_str>
  </presentation>
  <resprocessing>
    <respcondition><conditionvar><varequal respident="response1">milk</varequal></conditionvar><displayfeedback linkrefid="1_fb"/></respcondition>
    <respcondition><conditionvar><varequal respident="response1">honey</varequal><varequal respident="response1">wax</varequal></conditionvar><setvar action="Set" varname="SCORE">100</setvar></respcondition>
  </resprocessing>
</item>
<item ident="numerical">
  <itemmetadata><qtimetadata><qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>numerical_question</fieldentry></qtimetadatafield></qtimetadata></itemmetadata>
  <presentation>
    <material><mattext texttype="text/html">What is 0.1 + 0.2?</mattext></material>
    <response_str ident="response1"><render_fib><response_label ident="answer1"/></render_fib></response_str>
  </presentation>
  <resprocessing>
    <respcondition><conditionvar><or><varequal respident="response1">0.3</varequal><and><vargte respident="response1">0.19999999999999998</vargte><varlte respident="response1">0.4</varlte></and></or></conditionvar><setvar action="Set" varname="SCORE">100</setvar></respcondition>
  </resprocessing>
</item>
<item ident="fill_in_multiple_blanks">
  <itemmetadata><qtimetadata><qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>fill_in_multiple_blanks_question</fieldentry></qtimetadatafield></qtimetadata></itemmetadata>
  <presentation>
    <material><mattext texttype="text/html">A [who] says [what].</mattext></material>
    <response_lid ident="response_who" rcardinality="Single"><material><mattext texttype="text/plain">who</mattext></material><render_choice>
      <response_label ident="1"><material><mattext texttype="text/plain">cow</mattext></material></response_label>
      <response_label ident="2"><material><mattext texttype="text/plain">bull</mattext></material></response_label>
    </render_choice></response_lid><response_lid ident="response_what" rcardinality="Single"><material><mattext texttype="text/plain">what</mattext></material><render_choice>
      <response_label ident="3" answer_type="dropdown"><material><mattext texttype="text/plain">moo</mattext></material></response_label>
      <response_label ident="4" answer_type="dropdown"><material><mattext texttype="text/plain">baa</mattext></material></response_label>
    </render_choice></response_lid>
  </presentation>
  <resprocessing>
    <respcondition><conditionvar><varequal respident="response_who">1</varequal></conditionvar><setvar action="Add" varname="SCORE">50.00</setvar></respcondition>
    <respcondition><conditionvar><varequal respident="response_what">3</varequal></conditionvar><setvar action="Add" varname="SCORE">50.00</setvar></respcondition>
  </resprocessing>
</item>
<item ident="multiple_dropdowns">
  <itemmetadata><qtimetadata><qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>multiple_dropdowns_question</fieldentry></qtimetadatafield></qtimetadata></itemmetadata>
  <presentation>
    <material><mattext texttype="text/html">Bees [verb].</mattext></material>
    <response_lid ident="response_verb" rcardinality="Single"><material><mattext texttype="text/plain">verb</mattext></material><render_choice>
      <response_label ident="1"><material><mattext texttype="text/plain">bark</mattext></material></response_label>
      <response_label ident="2"><material><mattext texttype="text/plain">hum</mattext></material></response_label>
    </render_choice></response_lid>
  </presentation>
  <resprocessing>
    <respcondition><conditionvar><varequal respident="response_verb">2</varequal></conditionvar><setvar action="Add" varname="SCORE">50.00</setvar></respcondition>
  </resprocessing>
</item>
<item ident="matching">
  <itemmetadata><qtimetadata><qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>matching_question</fieldentry></qtimetadatafield></qtimetadata></itemmetadata>
  <presentation>
    <material><mattext texttype="text/html">Match the young.</mattext></material>
    <response_lid ident="response_a" rcardinality="Single"><material><mattext texttype="text/plain">cat</mattext></material><render_choice>
      <response_label ident="1"><material><mattext texttype="text/plain">calf</mattext></material></response_label>
      <response_label ident="2"><material><mattext texttype="text/plain">kitten</mattext></material></response_label>
      <response_label ident="3"><material><mattext texttype="text/plain">foal</mattext></material></response_label>
    </render_choice></response_lid><response_lid ident="response_b" rcardinality="Single"><material><mattext texttype="text/plain">cow</mattext></material><render_choice>
      <response_label ident="1"><material><mattext texttype="text/plain">calf</mattext></material></response_label>
      <response_label ident="2"><material><mattext texttype="text/plain">kitten</mattext></material></response_label>
      <response_label ident="3"><material><mattext texttype="text/plain">foal</mattext></material></response_label>
    </render_choice></response_lid>
  </presentation>
  <resprocessing>
    <respcondition><conditionvar><varequal respident="response_a">2</varequal></conditionvar><setvar action="Add" varname="SCORE">50.00</setvar></respcondition>
    <respcondition><conditionvar><varequal respident="response_b">1</varequal></conditionvar><setvar action="Add" varname="SCORE">50.00</setvar></respcondition>
  </resprocessing>
</item>
<item ident="ordering">
  <itemmetadata><qtimetadata><qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>ordering_question</fieldentry></qtimetadatafield></qtimetadata></itemmetadata>
  <presentation>
    <material><mattext texttype="text/html">Youngest first.</mattext></material>
    <response_lid ident="response1" rcardinality="Ordered"><render_choice>
      <response_label ident="1"><material><mattext texttype="text/plain">frog</mattext></material></response_label>
      <response_label ident="2"><material><mattext texttype="text/plain">egg</mattext></material></response_label>
      <response_label ident="3"><material><mattext texttype="text/plain">tadpole</mattext></material></response_label>
    </render_choice></response_lid>
  </presentation>
  <resprocessing>
    <respcondition><conditionvar><varequal respident="response1">2</varequal><varequal respident="response1">3</varequal><varequal respident="response1">1</varequal></conditionvar><setvar action="Set" varname="SCORE">100</setvar></respcondition>
  </resprocessing>
</item>
<item ident="categorization">
  <itemmetadata><qtimetadata><qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>categorization_question</fieldentry></qtimetadatafield></qtimetadata></itemmetadata>
  <presentation>
    <material><mattext texttype="text/html">Sort these.</mattext></material>
    <response_lid ident="a" rcardinality="Multiple"><material><mattext texttype="text/plain">bird</mattext></material><render_choice>
      <response_label ident="1"><material><mattext texttype="text/plain">owl</mattext></material></response_label>
      <response_label ident="2"><material><mattext texttype="text/plain">eel</mattext></material></response_label>
      <response_label ident="3"><material><mattext texttype="text/plain">tit</mattext></material></response_label>
    </render_choice></response_lid><response_lid ident="b" rcardinality="Multiple"><material><mattext texttype="text/plain">fish</mattext></material><render_choice>
      <response_label ident="1"><material><mattext texttype="text/plain">owl</mattext></material></response_label>
      <response_label ident="2"><material><mattext texttype="text/plain">eel</mattext></material></response_label>
      <response_label ident="3"><material><mattext texttype="text/plain">tit</mattext></material></response_label>
    </render_choice></response_lid>
  </presentation>
  <resprocessing>
    <respcondition><conditionvar><varequal respident="a">1</varequal><varequal respident="a">3</varequal></conditionvar><setvar action="Add" varname="SCORE">50.00</setvar></respcondition>
    <respcondition><conditionvar><varequal respident="b">2</varequal></conditionvar><setvar action="Add" varname="SCORE">50.00</setvar></respcondition>
  </resprocessing>
</item>
<item ident="true_false">
  <itemmetadata><qtimetadata><qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>true_false_question</fieldentry></qtimetadatafield></qtimetadata></itemmetadata>
  <presentation>
    <material><mattext texttype="text/html">Owls fly.</mattext></material>
    <response_lid ident="response1" rcardinality="Single"><render_choice>
      <response_label ident="1"><material><mattext texttype="text/plain">True</mattext></material></response_label>
      <response_label ident="2"><material><mattext texttype="text/plain">False</mattext></material></response_label>
    </render_choice></response_lid>
  </presentation>
  <resprocessing>
    <respcondition><conditionvar><varequal respident="response1">1</varequal></conditionvar><displayfeedback linkrefid="1_fb"/></respcondition>
  </resprocessing>
</item>
<item ident="essay">
  <itemmetadata><qtimetadata><qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>essay_question</fieldentry></qtimetadatafield></qtimetadata></itemmetadata>
  <presentation>
    <material><mattext texttype="text/html">Discuss.</mattext></material>
    <response_str ident="response1"><render_fib><response_label ident="answer1"/></render_fib></response_str>
  </presentation>
  <resprocessing>
    <respcondition><conditionvar><other/></conditionvar></respcondition>
  </resprocessing>
</item>
</section></assessment></questestinterop>
