<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/fagan/Fagan/meeting">
    <file>meeting.css</file>
    <file preprocess="xml-stripblanks">console.ui</file>
  </gresource>
</gresources>
