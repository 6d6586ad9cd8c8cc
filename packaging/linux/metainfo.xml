<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>example.gridwright.Gridwright</id>
  <name>Gridwright</name>
  <summary>Build modular, grid-based levels</summary>
  <developer_name>The Gridwright contributors</developer_name>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT OR Apache-2.0</project_license>
  <url type="homepage">@HOMEPAGE@</url>
  <description>
    <p>
      Gridwright is a level editor that knows how pieces fit together, and says why when they do not. One cell holds a
      floor, four walls, posts, a prop and a wall lamp, and no edit leaves a piece hanging.
    </p>
    <ul>
      <li>Build rooms, storeys, roofs and terrain with your own glTF or OBJ models</li>
      <li>Export to Godot, glTF or JSON</li>
      <li>Compare, merge and mod levels, which are text files</li>
    </ul>
  </description>
  <launchable type="desktop-id">gridwright.desktop</launchable>
  <provides>
    <binary>gridwright</binary>
    <mediatype>application/x-gridwright-level</mediatype>
    <mediatype>application/x-gridwright-mod</mediatype>
    <mediatype>application/x-gridwright-project</mediatype>
    <mediatype>application/x-tiled-tmx</mediatype>
  </provides>
  <recommends>
    <control>keyboard</control>
    <control>pointing</control>
    <display_length compare="ge">600</display_length>
  </recommends>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="@VERSION@" date="@DATE@"/>
  </releases>
</component>
