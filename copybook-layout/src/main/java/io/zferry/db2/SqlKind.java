package io.zferry.db2;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The Db2 types whose bytes can be read, on z/OS and on IBM i. */
public enum SqlKind {
  SMALLINT("SMALLINT"),
  INTEGER("INTEGER", "INT"),
  BIGINT("BIGINT"),
  PACKED("DECIMAL", "DEC", "NUMERIC", "NUM"),
  ZONED(),
  FLOAT("FLOAT", "REAL", "DOUBLE"),
  DECFLOAT("DECFLOAT"),
  CHAR("CHAR", "CHARACTER"),
  VARCHAR("VARCHAR"),
  GRAPHIC("GRAPHIC"),
  VARGRAPHIC("VARGRAPHIC"),
  BINARY("BINARY"),
  VARBINARY("VARBINARY", "ROWID"),
  DATE("DATE"),
  TIME("TIME"),
  TIMESTAMP("TIMESTAMP");

  private final String spellings;

  SqlKind(String... spellings) {
    this.spellings = " " + String.join(" ", spellings) + " ";
  }

  /** The kind that a type's first word stands for on z/OS. */
  static Optional<SqlKind> named(String word) {
    return Stream.of(values())
        .filter(kind -> !word.isEmpty() && kind.spellings.contains(" " + word + " "))
        .findFirst();
  }

  public boolean isVarying() {
    return this == VARCHAR || this == VARGRAPHIC || this == VARBINARY;
  }

  public boolean isGraphic() {
    return this == GRAPHIC || this == VARGRAPHIC;
  }

  public boolean isBinary() {
    return this == BINARY || this == VARBINARY;
  }

  boolean isNumber() {
    return isDecimal() || List.of(SMALLINT, INTEGER, BIGINT, FLOAT, DECFLOAT).contains(this);
  }

  boolean isDecimal() {
    return this == PACKED || this == ZONED;
  }

  /** The same under FOR BIT DATA. */
  public SqlKind forBitData() {
    return this == CHAR ? BINARY : this == VARCHAR ? VARBINARY : this;
  }
}
