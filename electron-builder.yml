appId: org.sonde.workbench
productName: Sonde
artifactName: ${name}-${version}-${os}-${arch}.${ext}
directories:
  output: release
  buildResources: resources
files:
  - dist
  - LICENSE
  - '!node_modules'
icon: resources/icon.png
asar: true
# Everything is bundled, and nothing is native.
npmRebuild: false
# Sonde does not look for updates.
publish: null

fileAssociations:
  - ext: sonde
    name: Sonde project
    description: Sonde project
    mimeType: application/x-sonde
    role: Editor

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  # Flipping fuses breaks the signature without which Apple silicon starts nothing.
  resetAdHocDarwinSignature: true

linux:
  category: Science
  executableName: sonde-desktop
  maintainer: The Sonde contributors
  # The deb installs the AppArmor profile without which Ubuntu 24.04 does not let the sandbox start.
  target: [deb, AppImage, tar.gz]

# A deb must name a home page, and Sonde has no site.
extraMetadata:
  homepage: file:///opt/Sonde

mac:
  category: public.app-category.productivity
  target:
    - target: dmg
      arch: [arm64, x64]

win:
  target: nsis

nsis:
  oneClick: false
  # Windows registers a file association only for an installation for all users.
  perMachine: true
  allowToChangeInstallationDirectory: true
