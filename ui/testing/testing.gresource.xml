<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/fagan/Fagan/testing">
    <file>testing.css</file>
    <file preprocess="xml-stripblanks">run-window.ui</file>
  </gresource>
</gresources>
