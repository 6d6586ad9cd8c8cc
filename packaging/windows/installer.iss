; An Inno Setup installer for one user. The build script defines Version and Files.

[Setup]
AppId=example.gridwright.Gridwright
AppName=Gridwright
AppVersion={#Version}
AppPublisher=The Gridwright contributors
DefaultDirName={autopf}\Gridwright
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion=10.0
ChangesAssociations=yes
SetupIconFile=..\..\icons\gridwright.ico
UninstallDisplayIcon={app}\gridwright.exe
WizardStyle=modern

[Files]
Source: "{#Files}\*"; DestDir: "{app}"; Flags: ignoreversion recursesubdirs

[Icons]
Name: "{autoprograms}\Gridwright"; Filename: "{app}\gridwright.exe"

; Windows knows a file by its last extension alone, so Gridwright is offered for every .ron file and claims none.
[Registry]
Root: HKA; Subkey: "Software\Classes\Gridwright.Level"; ValueType: string; ValueData: "Gridwright level"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Gridwright.Level\DefaultIcon"; ValueType: string; ValueData: "{app}\gridwright.exe,0"
Root: HKA; Subkey: "Software\Classes\Gridwright.Level\shell\open\command"; ValueType: string; ValueData: """{app}\gridwright.exe"" ""%1"""
Root: HKA; Subkey: "Software\Classes\.ron\OpenWithProgids"; ValueType: string; ValueName: "Gridwright.Level"; ValueData: ""; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.tmx\OpenWithProgids"; ValueType: string; ValueName: "Gridwright.Level"; ValueData: ""; Flags: uninsdeletevalue

[Run]
Filename: "{app}\gridwright.exe"; Description: "Open Gridwright"; Flags: nowait postinstall skipifsilent
