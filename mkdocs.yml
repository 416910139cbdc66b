site_name: vaultsync
# MkDocs's default output folder, site/, holds our source.
site_dir: public
# MkDocs insists on a docs_dir. The pages come from the vault alone.
docs_dir: site/templates
theme:
  name: material
plugins:
  - vaultsync:
      vault: vault
