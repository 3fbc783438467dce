package io.zferry.files;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import io.zferry.error.ZferryException;
import java.io.IOException;
import java.util.function.Consumer;

/**
 * Reads options in YAML, for options files and job files. Values are taken as they are written, so
 * that 037 is no octal number and a record type N is no boolean.
 */
public final class OptionYaml {
  /** Reads the value of one key. */
  public interface KeyReader {
    void read(OptionYaml value, String key) throws IOException;
  }

  private final YAMLParser yaml;
  private int keyLine;

  private OptionYaml(YAMLParser yaml) {
    this.yaml = yaml;
  }

  /** Gives each top-level key to the reader. Its failures get the file's name and the line. */
  public static void parse(String name, String text, KeyReader reader) throws IOException {
    // Text that is pasted from a web page has no-break spaces, which YAML takes for letters.
    try (YAMLParser yaml = new YAMLFactory().createParser(text.replace('\u00A0', ' '))) {
      yaml.enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
      try {
        expect(yaml.nextToken() != null, "the file holds no option");
        new OptionYaml(yaml).eachKey(reader);
        expect(yaml.nextToken() == null, "expected one YAML document");
      } catch (ZferryException wrong) {
        throw wrong.reworded(
            "%s, line %d: %s", name, yaml.currentTokenLocation().getLineNr(), wrong);
      }
    } catch (JsonProcessingException wrong) {
      throw new ZferryException(
          ZferryException.Kind.SETUP,
          name
              + " is not valid YAML: "
              + wrong.getOriginalMessage().strip()
              + (text.contains("${")
                  ? "\nInside [ ] or { }, a value with ${name} needs quotes."
                  : ""),
          wrong);
    }
  }

  /** Reads the current value as a map. */
  public void eachKey(KeyReader reader) throws IOException {
    expect(yaml.isExpectedStartObjectToken(), "expected lines of the form \"option: value\"");
    for (String key = yaml.nextFieldName(); key != null; key = yaml.nextFieldName()) {
      keyLine = yaml.currentTokenLocation().getLineNr();
      yaml.nextToken();
      reader.read(this, key);
    }
  }

  /** The line of the key that was read last. */
  public int line() {
    return keyLine;
  }

  /** Whether the current value is a list or a map. */
  public boolean isNested() {
    return yaml.currentToken().isStructStart();
  }

  /**
   * Reads the current value. A list has several, a map gives NAME=VALUE, and a map in that
   * NAME=VALUE:MORE.
   */
  public void values(String key, Consumer<String> out) throws IOException {
    values(key, "", "=", out);
  }

  private void values(String key, String prefix, String joint, Consumer<String> out)
      throws IOException {
    if (yaml.isExpectedStartArrayToken()) {
      while (yaml.nextToken() != JsonToken.END_ARRAY) {
        values(key, prefix, joint, out);
      }
    } else if (yaml.isExpectedStartObjectToken()) {
      eachKey((value, name) -> values(key, prefix + name + joint, ":", out));
    } else {
      expect(!yaml.isCurrentAlias(), key + " has a value that starts with *. Put it in quotes");
      expect(!yaml.getText().isEmpty(), key + " needs a value");
      out.accept(prefix + yaml.getText());
    }
  }

  public static void expect(boolean condition, String problem) {
    if (!condition) {
      throw ZferryException.setup(problem);
    }
  }
}
