package io.zferry.read;

import io.zferry.error.ZferryException;
import io.zferry.files.OptionYaml;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reading options in YAML. */
public final class OptionsFile {
  private OptionsFile() {}

  public static ReadOptions parse(String name, String text) throws IOException {
    List<ReadOptions.Setting> settings = new ArrayList<>();
    OptionYaml.parse(
        name,
        text,
        (yaml, key) -> {
          ReadOption<?> option =
              ReadOption.named(key)
                  .orElseThrow(
                      () -> ZferryException.setup("there is no reading option \"%s\"", key));
          OptionYaml.expect(
              !yaml.isNested() || option.arity() == ReadOption.Arity.REPEATED,
              key + " takes one value");
          yaml.values(key, value -> settings.add(new ReadOptions.Setting(key, value)));
        });
    return new ReadOptions(settings);
  }
}
