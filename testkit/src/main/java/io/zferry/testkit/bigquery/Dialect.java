package io.zferry.testkit.bigquery;

import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Rewrites for DuckDB the few GoogleSQL expressions that it does not share. */
final class Dialect {
  private static final int SCALE = 38;

  /** BIGNUMERIC's greatest value, without its point. */
  private static final BigInteger GREATEST = BigInteger.TWO.pow(255).subtract(BigInteger.ONE);

  private static final Pattern WIDE_SUM =
      Pattern.compile("SUM\\(CAST\\(([^()]+) AS BIGNUMERIC\\)(?: \\* BIGNUMERIC '1e-(\\d+)')?\\)");

  private Dialect() {}

  static String translate(String sql) {
    return WIDE_SUM
        .matcher(sql)
        .replaceAll(sum -> Matcher.quoteReplacement(wideSum(sum.group(1), sum.group(2))))
        .replaceAll("(JOIN UNNEST\\([^()]+\\)) AS (\\w+)", "$1 AS $2_list($2)")
        .replaceAll("TIMESTAMP_TRUNC\\((CAST\\([^()]+\\)), (\\w+)\\)", "date_trunc('$2', $1)")
        .replace("TO_JSON_STRING(", "to_json(")
        .replaceAll("\\bNUMERIC ('[-+.0-9]+')", "CAST($1 AS DECIMAL(38,9))")
        .replace("SAFE_CAST(", "TRY_CAST(")
        .replaceAll("\\bDIV\\(", "divide(");
  }

  /** Adds the digits as unbounded integers, and overflows where BIGNUMERIC does. */
  private static String wideSum(String value, @Nullable String shift) {
    String text = "regexp_extract(%s::VARCHAR, '-?[0-9.]+')".formatted(value);
    String sum =
        "sum((split_part(%1$s, '.', 1) || rpad(split_part(%1$s, '.', 2), %2$d, '0'))::BIGNUM)"
            .formatted(text, SCALE - (shift == null ? 0 : Integer.parseInt(shift)));
    return ("CASE WHEN %1$s NOT BETWEEN '-%2$s'::BIGNUM AND '%2$s'::BIGNUM THEN error('BIGNUMERIC overflow')"
            + " WHEN %1$s IS NOT NULL THEN {'%3$s': %1$s::VARCHAR || 'e-%4$d'} END")
        .formatted(sum, GREATEST, Engine.BIGNUMERIC_MARK, SCALE);
  }
}
