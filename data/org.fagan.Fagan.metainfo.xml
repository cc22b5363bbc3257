<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.fagan.Fagan</id>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <name>Fagan</name>
  <summary>Hold formal code inspections</summary>
  <description>
    <p>
      Fagan shows a team which functions of a git repository most deserve its few inspection hours,
      and takes author, moderator, reader, scribe and inspectors from planning to follow-up.
    </p>
    <ul>
      <li>Ranks C and C++ functions by their complexity and their history</li>
      <li>Keeps notes private until they are submitted, and runs the meeting from the keyboard</li>
      <li>Explains a C function by its flow graph, paths and test cases</li>
      <li>Shares the records through a git repository, with no server</li>
      <li>Writes reports, and archives that an auditor can verify</li>
    </ul>
  </description>
  <launchable type="desktop-id">org.fagan.Fagan.desktop</launchable>
  <translation type="gettext">fagan</translation>
  <provides>
    <binary>fagan-gtk</binary>
  </provides>
  <requires>
    <display_length compare="ge">600</display_length>
  </requires>
  <supports>
    <control>keyboard</control>
    <control>pointing</control>
  </supports>
  <content_rating type="oars-1.1"/>
</component>
