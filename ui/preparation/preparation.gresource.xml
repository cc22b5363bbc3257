<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/fagan/Fagan/preparation">
    <file>preparation.css</file>
    <file preprocess="xml-stripblanks">code-view.ui</file>
  </gresource>
</gresources>
