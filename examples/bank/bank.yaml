# yaml-language-server: $schema=../../docs/job.schema.json
defaults:
  warehouse: bank.duckdb
  copy-path: [copylib]
  recfm: FB
  date: {"*-DATE": yyyyMMdd}
datasets:
  # A small table that is sent whole.
  branches:
    data: in/BRANCHES.${day}
    copybook: copylib/BRANCH.cpy
    mode: replace
    min-rows: 1
  # Only the day's changes are sent.
  customers:
    data: in/CUSTOMERS.${day}
    copybook: copylib/CUSTOMER.cpy
    mode: merge
    key: [CUST-ID]
    delete-when: {CHANGE-CODE: D}
    history: true
  # A full extract of the master, which lacks the accounts that have closed.
  accounts:
    data: in/ACCOUNTS.${day}
    copybook: copylib/ACCOUNT.cpy
    mode: merge
    key: [ACCT-ID]
    delete-missing: true
    max-deletes: 5%
  # A day's postings may be sent again, corrected.
  postings:
    data: in/POSTINGS.${day}.*
    copybook: copylib/POSTING.cpy
    mode: overwrite
    by: [business_date]
    constant: {business_date: "${day}"}
  # A log, which only grows.
  signons:
    data: in/SIGNONS.${day}
    copybook: copylib/SIGNON.cpy
    mode: append
