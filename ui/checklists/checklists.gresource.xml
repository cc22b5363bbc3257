<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/fagan/Fagan/checklists">
    <file>checklists.css</file>
    <file preprocess="xml-stripblanks">checklists-page.ui</file>
    <file preprocess="xml-stripblanks">editor.ui</file>
    <file preprocess="xml-stripblanks">policy-page.ui</file>
  </gresource>
</gresources>
