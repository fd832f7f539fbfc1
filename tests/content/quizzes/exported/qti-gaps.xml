<assessmentItem xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1" identifier="gaps" title="Bees">
  <responseDeclaration identifier="A" cardinality="single" baseType="identifier">
    <correctResponse><value>hum</value></correctResponse>
  </responseDeclaration>
  <responseDeclaration identifier="B" cardinality="single" baseType="string">
    <correctResponse><value>honey</value></correctResponse>
    <mapping><mapEntry mapKey="honey" mappedValue="2"/><mapEntry mapKey="wax" mappedValue="2"/><mapEntry mapKey="food" mappedValue="1"/></mapping>
  </responseDeclaration>
  <responseDeclaration identifier="C" cardinality="single" baseType="float">
    <correctResponse><value>20</value></correctResponse>
  </responseDeclaration>
  <itemBody>
    <rubricBlock view="scorer"><p>They hum.</p></rubricBlock>
    <p>Bees <inlineChoiceInteraction responseIdentifier="A"><inlineChoice identifier="bark">bark</inlineChoice><inlineChoice identifier="hum">hum</inlineChoice></inlineChoiceInteraction>
      and make <textEntryInteraction responseIdentifier="B"/> in <textEntryInteraction responseIdentifier="C"/> days.</p>
    <feedbackBlock identifier="SOLUTION" showHide="show"><p>See page 2.</p></feedbackBlock>
  </itemBody>
  <responseProcessing><responseCondition><responseIf>
    <equal toleranceMode="relative" tolerance="10 10"><variable identifier="C"/><correct identifier="C"/></equal>
    <setOutcomeValue identifier="SCORE"><baseValue baseType="float">1</baseValue></setOutcomeValue>
  </responseIf></responseCondition></responseProcessing>
</assessmentItem>
