# $MASTER stands for a dataviewjs fence holding master-script.txt.
- name: a Master page lists the tag notes under its folder, grouped and in locale order
  files:
    Weapon Tags/Weapon Tags Master.md: $MASTER
    Weapon Tags/Melee/Reach.md: "---\ncost: 1\n---\nStrikes from two paces."
    Weapon Tags/Melee/barbed.md: Wounds keep bleeding.
    Weapon Tags/Melee/Élan.md: Favours the bold.
    Weapon Tags/Melee/Melee Master.md: $MASTER
    Weapon Tags/Distance/Arcing.md: Drops behind cover.
    Weapon Tags Old/Dull.md: Not under the folder.
  clean: true
  pages:
    Weapon Tags/Weapon Tags Master.md:
      has: [Distance, Drops behind cover., Melee, Wounds keep bleeding., Favours the bold., Strikes from two paces.]
      lacks: [dv.pages, Not under the folder.]
      select: {h2: Distance}
    Weapon Tags/Melee/Melee Master.md:
      has: [Wounds keep bleeding.]
      lacks: [Drops behind cover.]

- name: an embedded Master lists its own folder, even when two share a name
  files:
    Equipment.md: |
      Arms first.
      ![[Weapon Tags/Weapon Tags Master]]

      Wheels next.
      ![[Vehicle Tags/Weapon Tags Master]]
    Weapon Tags/Weapon Tags Master.md: $MASTER
    Weapon Tags/Brutal.md: Hits harder.
    Vehicle Tags/Weapon Tags Master.md: $MASTER
    Vehicle Tags/Nimble.md: Turns on a coin.
  pages:
    Equipment.md:
      has: [Arms first., Hits harder., Wheels next., Turns on a coin.]
      lacks: [dv.pages]

- name: an empty Master needs no script
  files:
    Armor Tags/Armor Tags Master.md: ""
    Armor Tags/Padded.md: Softens blunt blows.
  clean: true
  pages:
    Armor Tags/Armor Tags Master.md: {has: [Padded, Softens blunt blows.]}

- name: a tag page lists the items that carry it, and an item shows its tags' rules
  files:
    Weapon Tags/Reach.md: Strikes from two paces.
    Gear/Ash Pike.md: "---\ntype: weapon\ntraits: [Reach]\n---\nTaller than its owner."
  clean: true
  pages:
    Weapon Tags/Reach.md: {links: {Ash Pike: Gear/Ash Pike.md}}
    Gear/Ash Pike.md: {has: [Strikes from two paces.], links: {Reach: Weapon Tags/Reach.md}}

- name: dice in code and in prose become buttons
  files:
    Traps.md: "A dart deals `dice: 1d4+1`, a pit 2d6. Dodge with `roll: storypath pool=6`. See `3d8` in code."
  clean: true
  pages:
    Traps.md:
      select: {button: 1d4+1, "p button": 2d6, code: 3d8}
      lacks: ["dice:"]
