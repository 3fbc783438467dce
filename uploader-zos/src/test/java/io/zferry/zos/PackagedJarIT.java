package io.zferry.zos;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.ibm.jzos.ZFile;
import io.zferry.layout.CodePage;
import io.zferry.testkit.host.EbcdicDefault;
import io.zferry.testkit.network.TlsFront;
import io.zferry.testkit.network.TunnelProxy;
import io.zferry.testkit.secrets.SecretManagerService;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;

/** The jar that is installed on z/OS, in a process of its own. */
class PackagedJarIT extends StepHarness {
  private static final Path JAR = Path.of("target", "zferry-uploader.jar");
  private static final String CIPHER = "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256";

  @Test
  void jarIsSmallAndHoldsNoShimBeamDecoderOrNativeCode() throws IOException {
    assertThat(Files.size(JAR)).isLessThan(15_000_000);
    try (JarFile jar = new JarFile(JAR.toFile())) {
      assertThat(jar.stream().map(JarEntry::getName))
          .noneMatch(
              name ->
                  name.matches(
                      "(com/ibm|org/apache/beam|io/zferry/batch|io/grpc/netty|org/conscrypt)/.*"))
          .noneMatch(name -> name.matches(".*\\.(so|dll|dylib|jnilib)"));
    }
  }

  @Test
  void loadsThroughAProxyWithChosenTlsUnderAnEbcdicDefault() throws Exception {
    List<String> records = infile(1, 60_000);
    storage.behindTls();
    try (TlsFront front = new TlsFront(server, folder);
        TunnelProxy proxy = new TunnelProxy(front, "batch", "pass word")) {
      text("KEYFILE", tokens.keyJson("bank").replace(server.rootUrl(), front.rootUrl()));
      text("PROXYPW", "pass word");
      String[] statements = {
        "TABLE=books.ledger",
        "PART-SIZE=1M",
        "ENDPOINT=" + front.rootUrl(),
        "PROXY=" + proxy.address(),
        "PROXY-USER=batch",
        "TLS-PROVIDER=SunJCE",
        "TLS-PROTOCOLS=TLSv1.2",
        "TLS-CIPHERS=" + CIPHER,
        "* TRUST=front.der"
      };

      assertThat(submit(statements)).contains("not trusted").endsWith("exit 12");
      statements[statements.length - 1] = "TRUST=front.der";
      assertThat(submit(statements)).doesNotContain("pass word").endsWith("exit 0");

      assertThat(rows()).isEqualTo(records);
      assertThat(front.ciphers()).containsExactly(CIPHER);
      assertThat(proxy.tunnels()).isPositive();
      text("PROXYPW", "mistyped");
      assertThat(submit(statements)).contains("407").endsWith("exit 12");
    }
  }

  @Test
  void makesTokensWithAKeyFromSecretManager() throws Exception {
    new SecretManagerService(server)
        .addVersion("projects/bank/secrets/mask", "2B7E151628AED2A6ABF7158809CF4F3C");
    text("COPYBOOK", "       01 CARD PIC 9(16).");
    binary("INFILE", "FB", "16", "4000123412349876".getBytes(CodePage.IBM037.charset()));

    assertThat(
            submit("TABLE=books.ledger", "MASK=CARD=TOKEN", "MASK-KEY=projects/bank/secrets/mask"))
        .endsWith("exit 0");
    assertThat(rows()).containsExactly("5439182736385804".replaceAll("\\d", "f$0"));
  }

  @Test
  void verifyRunsFromTheJarAndNoticesAWrongTotal() throws Exception {
    storage.write("gs://landing/t.json", new byte[1]);
    // The scripted job reports the same made-up total for any input.
    assertThat(submit("ACTION=VERIFY"))
        .contains("Java IBM1047", "OK Launch", "FAILED Load The total of")
        .endsWith("exit 8");
    assertThat(storage.list("gs://landing/")).containsExactly("gs://landing/t.json");
  }

  private static String home(Class<?> type) throws Exception {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
  }

  private String submit(String... statements) throws Exception {
    text("SYSIN", statements);
    String classPath =
        String.join(
            File.pathSeparator,
            JAR.toAbsolutePath().toString(),
            home(ZFile.class),
            home(EbcdicDefault.class));
    ProcessBuilder step =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Dfile.encoding=IBM1047",
                EbcdicDefault.OPENS,
                "-Xmx64m",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classPath,
                EbcdicDefault.class.getName(),
                Uploader.class.getName())
            .directory(folder.toFile())
            .redirectErrorStream(true);
    step.environment().putAll(variables);
    step.environment().put("NO_GCE_CHECK", "true");
    Process process = step.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return output.replaceAll("\\s+", " ") + "exit " + process.waitFor();
  }
}
