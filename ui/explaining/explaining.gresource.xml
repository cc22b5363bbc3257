<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/fagan/Fagan/explaining">
    <file>explaining.css</file>
    <file preprocess="xml-stripblanks">pane.ui</file>
  </gresource>
</gresources>
