package io.zferry.fit;

import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Name;
import io.zferry.layout.Overlays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What options call the items of a layout, and the words in their names. */
public final class ItemNames {
  public static final Pattern HEADER = words("HEADER|HDR|HEAD|HDER");
  public static final Pattern TRAILER = words("TRAILER|TRLR|TRL|TLR|TAIL|FOOTER|FTR");

  private static final String FILLER = "FILLER";

  private final Map<String, Long> uses;

  public ItemNames(Layout layout) {
    uses =
        layout
            .walk()
            .filter(item -> !(item instanceof Overlays))
            .map(item -> item.firstName().path())
            .distinct()
            .collect(
                Collectors.groupingBy(
                    path -> path.substring(path.lastIndexOf('.') + 1).toUpperCase(Locale.ROOT),
                    Collectors.counting()));
  }

  /** The item's name, or its path where another has that name. FILLER goes by an item in it. */
  public String of(Item item) {
    Name name =
        item.walk()
            .map(Item::firstName)
            .filter(own -> !own.cobol().equalsIgnoreCase(FILLER))
            .findFirst()
            .orElse(item.firstName());
    return uses.getOrDefault(name.cobol().toUpperCase(Locale.ROOT), 0L) > 1
        ? name.path().replaceAll("(?i)(?<![^.])" + FILLER + "\\.", "")
        : name.cobol();
  }

  /** Finds any of these whole words in a name. A hyphen in them stands for any joint, or none. */
  public static Pattern words(String choices) {
    return Pattern.compile(
        "(?<![A-Z])(" + choices.replace("-", "[-_]?") + ")(?![A-Z])", Pattern.CASE_INSENSITIVE);
  }

  public static boolean says(Item item, Pattern words) {
    return words.matcher(item.firstName().cobol()).find();
  }

  public static List<String> split(String name) {
    return List.of(name.toUpperCase(Locale.ROOT).split("[^\\p{L}\\p{N}]+"));
  }
}
