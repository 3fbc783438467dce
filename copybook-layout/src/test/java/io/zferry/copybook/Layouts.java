package io.zferry.copybook;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.error.ZferryException;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.Field;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.options.ReadOptions;
import io.zferry.schema.ColumnSpec;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractThrowableAssert;

/** Makes layouts of copybook text, and spells them in a line. */
public final class Layouts {
  private Layouts() {}

  /** Each option is its name and, after a space, its value. */
  public static ReadOptions options(String... options) {
    return new ReadOptions(
        Stream.of(options)
            .map(option -> option.split(" ", 2))
            .map(words -> new ReadOptions.Setting(words[0], words.length > 1 ? words[1] : "true"))
            .toList());
  }

  public static DatasetLayout dataset(String text, String... options) {
    return Copybook.of("test.cpy", text).layout(options(options));
  }

  public static Layout layout(String text, String... options) {
    return dataset(text, options).tables().get(0);
  }

  public static AbstractThrowableAssert<?, ?> refusal(String text, String... options) {
    return refusal(text, Map.of(), options);
  }

  /** The same, with other files by their names. */
  public static AbstractThrowableAssert<?, ?> refusal(
      String text, Map<String, String> files, String... options) {
    Copybook copybook =
        new Copybook(
            "test.cpy",
            text,
            files.entrySet().stream()
                .map(file -> new Copybook.Member(file.getKey(), file.getValue()))
                .toList());
    return assertThatThrownBy(() -> copybook.layout(options(options)))
        .isInstanceOf(ZferryException.class);
  }

  public static <T extends Item> List<T> all(Layout layout, Class<T> kind) {
    return layout.walk().filter(kind::isInstance).map(kind::cast).toList();
  }

  public static Field field(Layout layout, String name) {
    return all(layout, Field.class).stream()
        .filter(field -> field.name().cobol().equals(name))
        .findFirst()
        .orElseThrow();
  }

  /** Every field as NAME@offset+length. */
  public static String positions(Layout layout) {
    return all(layout, Field.class).stream()
        .map(field -> field.name().cobol() + "@" + field.offset() + "+" + field.length())
        .collect(Collectors.joining(" "));
  }

  /** The columns, with a struct's members in braces and a list's in brackets. */
  public static String columns(Layout layout) {
    return columns(layout.schema().columns());
  }

  private static String columns(List<ColumnSpec> columns) {
    return columns.stream().map(Layouts::column).collect(Collectors.joining(" "));
  }

  private static String column(ColumnSpec column) {
    String members = columns(column.type().fields());
    return switch (column.type().kind()) {
      case STRUCT -> column.name() + "{" + members + "}";
      case LIST -> column.name() + "[" + members + "]";
      default -> column.name();
    };
  }
}
