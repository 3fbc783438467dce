package io.zferry.bqsh.gcloud;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.bqsh.flags.Arguments;
import io.zferry.bqsh.flags.Syntax;
import io.zferry.bqsh.step.Command;
import io.zferry.bqsh.step.StepContext;
import io.zferry.layout.CodePage;
import io.zferry.zos.host.SmallDataset;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Publishes one Pub/Sub message. */
public final class Publish implements Command {
  private static final Pattern TOPIC =
      Pattern.compile("(projects/[-a-z0-9.:]+/topics/)?[A-Za-z][-\\w.~+]{2,254}");

  private record Message(
      String data, Map<String, String> attributes, @Nullable String orderingKey) {}

  private record Messages(List<Message> messages) {}

  @Override
  public Syntax syntax() {
    return new Syntax("gcloud pubsub topics publish", 1, 1)
        .honours(
            "-m|--message= --messageDD= --messageDSN= -a|--attribute= -k|--orderingKey= --convert --encoding= --project=");
  }

  @Override
  public void run(Arguments arguments, StepContext step) {
    String topic = arguments.operands().get(0);
    if (!TOPIC.matcher(topic).matches()) {
      throw arguments.refusal(topic + " is not the name of a topic.");
    }
    Message message =
        new Message(
            Base64.getEncoder().encodeToString(data(arguments, step)),
            arguments.pairs("--attribute"),
            arguments.text("--orderingKey").orElse(null));
    if (message.data().isEmpty() && message.attributes().isEmpty()) {
      throw arguments.refusal("give a message or an attribute.");
    }
    String path =
        topic.contains("/")
            ? topic
            : "projects/"
                + arguments.text("--project").orElseGet(step.connection()::project)
                + "/topics/"
                + topic;
    step.connection()
        .post(
            "pubsub",
            "v1/" + path + ":publish",
            new Messages(List.of(message)),
            "Publishing to " + path);
    step.spool().print("Published to " + path + ".");
  }

  private static byte[] data(Arguments arguments, StepContext step) {
    if (Stream.of("--message", "--messageDD", "--messageDSN").filter(arguments::has).count() > 1) {
      throw arguments.refusal("give one of --message, --messageDD and --messageDSN.");
    }
    if (!arguments.has("--messageDD") && !arguments.has("--messageDSN")) {
      return arguments.text("--message").orElse("").getBytes(UTF_8);
    }
    byte[] records =
        SmallDataset.of(
                step.input(
                    arguments.text("--messageDSN"),
                    arguments.text("--messageDD").orElse(""),
                    "the message"))
            .bytes();
    CodePage page =
        arguments.text("--encoding").map(CodePage::of).or(step::encoding).orElse(CodePage.IBM037);
    return arguments.flag("--convert")
        ? new String(records, page.charset()).getBytes(UTF_8)
        : records;
  }
}
