<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/fagan/Fagan/sharing">
    <file>sharing.css</file>
    <file preprocess="xml-stripblanks">team-page.ui</file>
  </gresource>
</gresources>
