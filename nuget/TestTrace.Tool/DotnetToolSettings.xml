<?xml version="1.0" encoding="utf-8"?>
<DotNetCliTool Version="2">
  <Commands>
    <Command Name="testtrace" EntryPoint="testtrace" Runner="executable" />
  </Commands>
</DotNetCliTool>
