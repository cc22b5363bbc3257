<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/fagan/Fagan/preparation">
    <file>preparation.css</file>
    <file preprocess="xml-stripblanks">code-view.ui</file>
    <file preprocess="xml-stripblanks">composer.ui</file>
    <file preprocess="xml-stripblanks">definitions-view.ui</file>
    <file preprocess="xml-stripblanks">scope-view.ui</file>
    <file preprocess="xml-stripblanks">search-bar.ui</file>
    <file preprocess="xml-stripblanks">timer.ui</file>
  </gresource>
</gresources>
