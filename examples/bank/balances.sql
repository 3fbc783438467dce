-- Every account's balance should be the sum of its postings.
SELECT count(*) AS accounts,
       sum(BALANCE) AS balances,
       sum(posted) AS postings,
       count(*) FILTER (BALANCE IS DISTINCT FROM posted) AS out_of_balance
FROM accounts
LEFT JOIN (SELECT ACCT_ID, sum(AMOUNT) AS posted FROM postings GROUP BY ACCT_ID) USING (ACCT_ID)
