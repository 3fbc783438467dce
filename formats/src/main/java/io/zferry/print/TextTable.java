package io.zferry.print;

import io.zferry.error.ControlCharacters;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Rows of text in aligned columns, for a person at a terminal. */
public final class TextTable {
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?(E-?\\d+)?");
  private static final String GAP = "  ";
  private static final int BLOCK_ROWS = 1000;

  /** One long value overruns its own row rather than pad all the others. */
  private static final int WIDEST_COLUMN = 120;

  private final Appendable out;
  private final List<String> header;
  private final int[] widths;
  private final BitSet hasText = new BitSet();
  private final List<List<String>> pending = new ArrayList<>();
  private boolean headerPrinted;

  /** Rows are printed in blocks, so any number of them take little memory. */
  public TextTable(Appendable out, List<String> header) {
    this.out = out;
    this.widths = new int[header.size()];
    this.header = measured(header);
  }

  /** Adds a row. A column that holds only numbers, blanks and NULL is aligned to the right. */
  public void add(List<String> row) {
    for (int i = 0; i < row.size(); i++) {
      String cell = row.get(i);
      if (!cell.isEmpty() && !cell.equals("NULL") && !NUMBER.matcher(cell).matches()) {
        hasText.set(i);
      }
    }
    pending.add(measured(row));
    if (pending.size() == BLOCK_ROWS) {
      finish();
    }
  }

  /** Prints what is not yet printed. */
  public void finish() {
    if (!headerPrinted) {
      headerPrinted = true;
      print(header);
      print(Arrays.stream(widths).mapToObj("-"::repeat).toList());
    }
    pending.forEach(this::print);
    pending.clear();
  }

  private List<String> measured(List<String> row) {
    List<String> cells = row.stream().map(ControlCharacters::of).toList();
    for (int i = 0; i < cells.size(); i++) {
      widths[i] = Math.max(widths[i], Math.min(WIDEST_COLUMN, width(cells.get(i))));
    }
    return cells;
  }

  private void print(List<String> cells) {
    StringJoiner line = new StringJoiner(GAP);
    for (int i = 0; i < cells.size(); i++) {
      String padding = " ".repeat(Math.max(0, widths[i] - width(cells.get(i))));
      line.add(hasText.get(i) ? cells.get(i) + padding : padding + cells.get(i));
    }
    try {
      out.append(line.toString().stripTrailing()).append('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static int width(String text) {
    return text.codePoints().map(TextTable::width).sum();
  }

  /** Terminals give two cells to the East Asian characters of the double-byte code pages. */
  private static int width(int c) {
    if (Character.getType(c) == Character.NON_SPACING_MARK) {
      return 0;
    }
    boolean wide =
        c >= 0x2E80 && c <= 0xD7A3
            || c >= 0xF900 && c <= 0xFAFF
            || c >= 0xFF01 && c <= 0xFF60
            || c >= 0x1F300 && c <= 0x3FFFD;
    return wide ? 2 : 1;
  }
}
