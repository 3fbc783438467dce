package io.zferry.read;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import io.zferry.error.ZferryException;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.options.ReadOptions.Setting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Reading options in YAML. Values are taken as they are written, so that 037 is no octal number and
 * a record type N is no boolean.
 */
public final class OptionsFile {
  private final YAMLParser yaml;
  private final List<Setting> settings = new ArrayList<>();

  private OptionsFile(YAMLParser yaml) {
    this.yaml = yaml;
  }

  public static ReadOptions parse(String name, String text) throws IOException {
    // Text that is pasted from a web page has no-break spaces, which YAML takes for letters.
    try (YAMLParser yaml = new YAMLFactory().createParser(text.replace('\u00A0', ' '))) {
      yaml.enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
      try {
        return new OptionsFile(yaml).options();
      } catch (ZferryException wrong) {
        throw wrong.reworded(
            "%s, line %d: %s", name, yaml.currentTokenLocation().getLineNr(), wrong);
      }
    } catch (JsonProcessingException wrong) {
      throw new ZferryException(
          ZferryException.Kind.SETUP,
          name + " is not valid YAML: " + wrong.getOriginalMessage().strip(),
          wrong);
    }
  }

  private ReadOptions options() throws IOException {
    expect(yaml.nextToken() != null, "the file holds no option");
    expect(yaml.isExpectedStartObjectToken(), "expected lines of the form \"option: value\"");
    for (String key = yaml.nextFieldName(); key != null; key = yaml.nextFieldName()) {
      Optional<ReadOption<?>> option = ReadOption.named(key);
      expect(option.isPresent(), "there is no reading option \"" + key + "\"");
      boolean several = yaml.nextToken().isStructStart();
      expect(
          !several || option.orElseThrow().arity() == ReadOption.Arity.REPEATED,
          key + " takes one value");
      values(key, "", "=");
    }
    expect(yaml.nextToken() == null, "expected one YAML document");
    return new ReadOptions(settings);
  }

  /** A list repeats the option. A map gives NAME=VALUE, and a map in that NAME=VALUE:MORE. */
  private void values(String key, String prefix, String joint) throws IOException {
    if (yaml.isExpectedStartArrayToken()) {
      while (yaml.nextToken() != JsonToken.END_ARRAY) {
        values(key, prefix, joint);
      }
    } else if (yaml.isExpectedStartObjectToken()) {
      for (String name = yaml.nextFieldName(); name != null; name = yaml.nextFieldName()) {
        yaml.nextToken();
        values(key, prefix + name + joint, ":");
      }
    } else {
      expect(!yaml.isCurrentAlias() && !yaml.getText().isEmpty(), key + " needs a value");
      settings.add(new Setting(key, prefix + yaml.getText()));
    }
  }

  private static void expect(boolean condition, String problem) {
    if (!condition) {
      throw ZferryException.setup(problem);
    }
  }
}
