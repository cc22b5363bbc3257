<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/fagan/Fagan/reports">
    <file>reports.css</file>
    <file preprocess="xml-stripblanks">trends-page.ui</file>
  </gresource>
</gresources>
