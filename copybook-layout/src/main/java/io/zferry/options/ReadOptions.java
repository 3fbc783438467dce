package io.zferry.options;

import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Immutable reading options. They are kept as the user wrote them, so they travel unchanged through
 * manifests and job options.
 */
public record ReadOptions(List<Setting> settings) implements Serializable {
  public static final ReadOptions DEFAULTS = new ReadOptions(List.of());

  /** One option with one value. Making it checks both. */
  public record Setting(String name, String value) implements Serializable {
    public Setting {
      String given = name;
      ReadOption<?> option =
          ReadOption.storedAs(given)
              .orElseThrow(
                  () -> ZferryException.setup("there is no reading option \"" + given + "\""));
      option.parse(value);
      name = option.name();
    }
  }

  public ReadOptions {
    settings = List.copyOf(settings);
  }

  /** Adds a value. For an option that takes one value, the last given holds. */
  public ReadOptions with(ReadOption<?> option, String value) {
    return and(new ReadOptions(List.of(new Setting(option.name(), value))));
  }

  /** These options, then {@code later}. */
  public ReadOptions and(ReadOptions later) {
    return new ReadOptions(Stream.concat(settings.stream(), later.settings.stream()).toList());
  }

  public ReadOptions without(ReadOption<?> option) {
    return new ReadOptions(
        settings.stream().filter(setting -> !setting.name().equals(option.name())).toList());
  }

  public <T> List<T> all(ReadOption<T> option) {
    return settings.stream()
        .filter(setting -> setting.name().equals(option.name()))
        .map(setting -> option.parse(setting.value()))
        .toList();
  }

  public <T> Optional<T> get(ReadOption<T> option) {
    for (int i = settings.size() - 1; i >= 0; i--) {
      if (settings.get(i).name().equals(option.name())) {
        return Optional.of(option.parse(settings.get(i).value()));
      }
    }
    return Optional.empty();
  }

  public boolean has(ReadOption<Boolean> flag) {
    return get(flag).orElse(false);
  }

  public CodePage encoding() {
    return get(ReadOption.ENCODING)
        .or(() -> get(ReadOption.DIALECT).map(Dialect::page))
        .orElse(CodePage.IBM037);
  }

  public RejectLimit maxRejects() {
    return get(ReadOption.MAX_REJECTS).orElse(RejectLimit.NONE);
  }
}
