package io.zferry.zos.fetch;

import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.zos.host.Dd;
import io.zferry.zos.host.SmallDataset;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads SQL from a DD. */
public final class HostQuery {
  private static final int TEXT_COLUMNS = 72;
  private static final Pattern NUMBERED = Pattern.compile("(?s).{72}[A-Z$#@0-9]{5}\\d{3}");

  private HostQuery() {}

  /** A card without the sequence number in its columns 73 to 80, if it has one. */
  public static String unnumbered(String card) {
    return NUMBERED.matcher(card).matches() ? card.substring(0, TEXT_COLUMNS) : card;
  }

  public static String read(Dd dd, ReadOptions options) {
    String sql = text(dd, options);
    if (sql.isBlank()) {
      throw ZferryException.setup(dd + " is empty. It must contain a query.");
    }
    return sql;
  }

  /** The text of a DD, without its sequence numbers. */
  public static String text(Dd dd, ReadOptions options) {
    CodePage page =
        options
            .get(ReadOption.COPYBOOK_ENCODING)
            .filter(CodePage::isEbcdic)
            .orElseGet(SmallDataset::platformPage);
    return joined(SmallDataset.of(dd).lines(page));
  }

  /** Joins cards into lines. Columns 73 to 80 are dropped if every card has a sequence number. */
  public static String joined(List<String> lines) {
    boolean numbered = lines.stream().allMatch(NUMBERED.asMatchPredicate());
    return lines.stream()
        .map(line -> (numbered ? unnumbered(line) : line).stripTrailing())
        .collect(Collectors.joining("\n"));
  }
}
