package io.zferry.generator;

import static java.util.Objects.requireNonNull;

import io.zferry.batch.StructColumn;
import io.zferry.convert.Converters;
import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import io.zferry.rows.RowPiece;
import io.zferry.rows.RowSource;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** Writes a copybook that holds every one of some rows. */
public final class GeneratedCopybook {
  private static final int MOST_DIGITS = 31;
  private static final int LAST_LEVEL = 49;
  private static final int LAST_COLUMN = 72;
  private static final int DEEPEST_INDENT = 6;

  private final StringBuilder text = new StringBuilder();
  private boolean renamed;

  private GeneratedCopybook() {}

  /** Reads all the rows, because only they say how long a text or a list is. */
  public static String of(String name, List<? extends RowPiece> pieces, CodePage page)
      throws IOException {
    ValueBounds record = null;
    for (RowPiece piece : pieces) {
      try (RowSource rows = piece.open()) {
        if (record == null) {
          record =
              new ValueBounds(
                  new ColumnSpec(name, ColumnType.struct(rows.schema().columns()), ""), page);
        }
        for (StructColumn batch = rows.next(); batch != null; batch = rows.next()) {
          record.add(batch);
        }
      }
    }
    GeneratedCopybook copybook = new GeneratedCopybook();
    copybook.entry(0, new CobolNames().claim(name + "-RECORD"), "");
    copybook.members(requireNonNull(record), 1, false);
    String note = "      * Some names differ from their columns: export with --by-position.\n";
    return (copybook.renamed ? note : "") + copybook.text;
  }

  private void members(ValueBounds group, int depth, boolean inTable) {
    CobolNames names = new CobolNames();
    for (ValueBounds member : group.members) {
      String name = names.claim(member.spec.name());
      renamed |= !Converters.fold(name).equals(Converters.fold(member.spec.name()));
      ColumnType type = member.spec.type();
      boolean list = type.kind() == ColumnType.Kind.LIST;
      String occurs = list ? " OCCURS " + member.length : "";
      ValueBounds value =
          list && member.members.get(0).spec.name().equals(Converters.ITEM)
              ? member.members.get(0)
              : member;
      if (!value.equals(member) && value.spec.type().isNested()) {
        throw ZferryException.setup(
            "%s is a list of lists, which COBOL cannot describe. Wrap the inner list in a struct.",
            member.spec.name());
      } else if (value.spec.type().isNested()) {
        entry(depth, name, occurs.strip());
        members(member, depth + 1, inTable || list);
      } else {
        entry(depth, name, picture(value, member.spec.name(), inTable || list) + occurs);
      }
    }
  }

  /** Numbers are packed, because a binary field cannot hold NULL. */
  private static String picture(ValueBounds value, String column, boolean inTable) {
    return switch (value.spec.type().kind()) {
      case INTEGER, DECIMAL, WIDE_DECIMAL -> packed(value, column);
      case BOOLEAN -> "PIC 9";
      case DOUBLE -> value.hasNull || inTable ? "PIC +9.9(15)E+99" : "COMP-2";
      case DATE -> "PIC X(10)";
      case TIMESTAMP -> "PIC X(26)";
      case TEXT ->
          value.unmappable
              ? "PIC N(" + value.characters + ") USAGE NATIONAL"
              : "PIC X(" + value.length + ")";
      case BYTES, STRUCT, LIST ->
          throw ZferryException.setup(
              "%s holds bytes, for which a copybook has no type. Select it as hexadecimal or base64 text.",
              column);
    };
  }

  /** A declared precision is kept where COBOL has it. Otherwise the values decide the scale. */
  private static String packed(ValueBounds value, String column) {
    ColumnType type = value.spec.type();
    boolean declared = type.precision() > 0 && type.precision() <= MOST_DIGITS;
    int places = declared || type.scale() <= 4 ? type.scale() : value.places;
    int digits =
        declared ? type.precision() : Math.max(ColumnType.LONG_DIGITS, value.wholeDigits + places);
    if (digits > MOST_DIGITS) {
      throw ZferryException.setup(
          column
              + " needs "
              + digits
              + " digits, but a COBOL number has at most "
              + MOST_DIGITS
              + ".");
    }
    return "PIC S"
        + (digits > places ? "9(" + (digits - places) + ")" : "")
        + (places > 0 ? "V9(" + places + ")" : "")
        + " COMP-3";
  }

  private void entry(int depth, String name, String clauses) {
    int level = depth <= 3 ? Math.max(1, 5 * depth) : 12 + depth;
    if (level > LAST_LEVEL) {
      throw ZferryException.setup(
          "%s is nested more deeply than COBOL's level numbers allow.", name);
    }
    String start =
        String.format(
            Locale.ROOT,
            "%s%02d  %s",
            " ".repeat(7 + 4 * Math.min(depth, DEEPEST_INDENT)),
            level,
            name);
    String line =
        clauses.isEmpty() ? start + "." : String.format(Locale.ROOT, "%-39s %s.", start, clauses);
    text.append(
            line.length() <= LAST_COLUMN
                ? line
                : start
                    + "\n"
                    + " ".repeat(Math.min(40, LAST_COLUMN - 1 - clauses.length()))
                    + clauses
                    + ".")
        .append('\n');
  }
}
