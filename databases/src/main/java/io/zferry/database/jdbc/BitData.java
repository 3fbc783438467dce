package io.zferry.database.jdbc;

import static io.zferry.error.OptionRef.option;

import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The code pages of text that is kept in columns that are FOR BIT DATA, or have CCSID 65535. The
 * database takes it for bytes.
 *
 * @param pages a page's name or {@code bytes} for each column's name in capitals. The empty name
 *     stands for all other such columns
 */
public record BitData(SortedMap<String, String> pages) implements Serializable {
  public static final BitData UNSTATED = new BitData(new TreeMap<>());
  private static final String BYTES = "bytes";

  /** Reads values of the form {@code [COLUMN=]PAGE} or {@code [COLUMN=]bytes}. */
  public static BitData of(List<String> values) {
    SortedMap<String, String> pages = new TreeMap<>();
    for (String value : values) {
      int equals = value.lastIndexOf('=');
      String page = value.substring(equals + 1).strip();
      pages.put(
          value.substring(0, Math.max(0, equals)).strip().toUpperCase(Locale.ROOT),
          page.equalsIgnoreCase(BYTES) ? BYTES : CodePage.of(page).name());
    }
    return new BitData(pages);
  }

  /** Whether a driver's name for a type is that of a character type with no code page. */
  public static boolean isUntagged(String typeName) {
    return typeName.toUpperCase(Locale.ROOT).endsWith("FOR BIT DATA");
  }

  /** Whether the user has said what a binary column holds. */
  public boolean covers(String column, boolean untagged) {
    return stated(column, untagged).isPresent();
  }

  /** The page of a binary column's text, or nothing if it holds bytes. */
  public Optional<CodePage> page(String column, boolean untagged) {
    return stated(column, untagged).filter(page -> !page.equals(BYTES)).map(CodePage::new);
  }

  private Optional<String> stated(String column, boolean untagged) {
    return Optional.ofNullable(pages.get(column.toUpperCase(Locale.ROOT)))
        .or(() -> Optional.ofNullable(untagged ? pages.get("") : null));
  }

  /** Refuses a name that none of these binary columns has. */
  public void requireAmong(Collection<String> columns) {
    for (String name : pages.keySet()) {
      if (!name.isEmpty() && columns.stream().noneMatch(name::equalsIgnoreCase)) {
        throw ZferryException.setup(
            "%s names %s, but there is no binary column of that name.", option("bit-data"), name);
      }
    }
  }

  /** The same without the names that these binary columns lack. */
  public BitData among(Collection<String> columns) {
    SortedMap<String, String> kept = new TreeMap<>(pages);
    kept.keySet()
        .removeIf(name -> !name.isEmpty() && columns.stream().noneMatch(name::equalsIgnoreCase));
    return new BitData(kept);
  }

  /** What to tell a user about columns that may hold text and are copied as bytes. */
  public static Message advice(String table, List<String> columns) {
    return Message.of(
        "In %s, these columns have no code page and are copied as bytes: %s. If they hold text, use %s.",
        table, String.join(", ", columns), option("bit-data", "[COLUMN=]PAGE"));
  }
}
