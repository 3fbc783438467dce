package io.zferry.cli.report;

import io.zferry.print.Wording;
import io.zferry.run.stats.RowChanges;
import io.zferry.run.stats.TableStats;
import io.zferry.run.stats.TableStats.ColumnStats;
import io.zferry.run.stats.TableStats.Profile;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One table's columns, with their nulls, ranges and totals. */
record TableSection(String name, String summary, List<ColumnRow> columns) {
  private static final int MOST_OPEN = 200;

  /** The exact sum of doubles can have a thousand digits. No sum of decimals has this many. */
  private static final int MOST_DIGITS = 60;

  /**
   * One column. What is not known of it is empty.
   *
   * @param parents the names above its own, each with a point after it
   * @param isLength whether its least and greatest are lengths
   */
  record ColumnRow(
      String parents,
      String name,
      String type,
      String nulls,
      String share,
      String leadingSpaces,
      String least,
      String greatest,
      boolean isLength,
      String total) {}

  static TableSection of(TableStats table) {
    String files =
        table.files().isEmpty() ? "" : ", in " + Wording.count(table.files().size(), "file");
    RowChanges changes = table.changes();
    return new TableSection(
        table.name(),
        Wording.count(table.rowsWritten(), "row")
            + " of "
            + Wording.count(table.columns().size(), "column")
            + files
            + (changes == null ? "" : ": " + changes.summary()),
        table.columns().stream().map(TableSection::row).toList());
  }

  boolean open() {
    return columns.size() <= MOST_OPEN;
  }

  private static ColumnRow row(ColumnStats column) {
    Profile profile =
        Objects.requireNonNullElse(column.profile(), new Profile("", 0, null, null, null, null));
    String unit = profile.type().equals("LIST") ? "item" : "byte";
    int point = column.name().lastIndexOf('.') + 1;
    return new ColumnRow(
        column.name().substring(0, point),
        column.name().substring(point),
        profile.type(),
        Wording.number(column.nulls()),
        column.nulls() == 0 || profile.values() == 0
            ? ""
            : Wording.share(column.nulls(), profile.values()),
        column.leadingSpaces() == 0
            ? ""
            : Wording.number(column.leadingSpaces()) + " with leading spaces read as zeros",
        profile.shortest() == null
            ? Objects.toString(profile.min(), "")
            : Wording.count(profile.shortest(), unit),
        profile.longest() == null
            ? Objects.toString(profile.max(), "")
            : Wording.count(profile.longest(), unit),
        profile.shortest() != null,
        total(column.total(), profile.type()));
  }

  private static String total(@Nullable BigDecimal total, String type) {
    if (total == null) {
      return "";
    }
    BigDecimal rounded = total.round(MathContext.DECIMAL64);
    boolean floating = type.equals("DOUBLE") || total.precision() > MOST_DIGITS;
    return floating && rounded.compareTo(total) != 0 ? "≈ " + rounded : total.toPlainString();
  }
}
