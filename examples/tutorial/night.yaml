defaults:
  date: {"*-DATE": yyyyMMdd}
datasets:
  branches:
    data: branches.dat
    copybook: copylib/BRANCH.cpy
    mode: replace
  accounts:
    data: ${day}.dat
    copybook: copylib/ACCOUNT.cpy
    mode: merge
    key: [ACCT-ID]
    delete-missing: true
