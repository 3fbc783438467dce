package io.zferry.templates;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.zferry.pipelines.template.CloudRunIngest;
import io.zferry.pipelines.template.IngestTemplate;
import io.zferry.run.manifest.Staging;
import io.zferry.testkit.Permissions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;

class DeployTest {
  private static final Map<String, String> SITE =
      Map.of(
          "PROJECT",
          "bank",
          "REGION",
          "europe-west3",
          "BUCKET",
          "landing",
          "DATASETS",
          "books cards",
          "SECRETS",
          "db2");

  private static String dryRun(int status, Map<String, String> settings) throws Exception {
    assumeTrue(Files.isExecutable(Path.of("/bin/bash")));
    ProcessBuilder script =
        new ProcessBuilder("/bin/bash", "deploy", "--dry-run").redirectErrorStream(true);
    script.environment().keySet().retainAll(Set.of("PATH"));
    script.environment().putAll(settings);
    Process process = script.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isEqualTo(status);
    return output;
  }

  @Test
  void deploysEveryTemplateAndGrantsDataAccessOnlyWhereTheDataIs() throws Exception {
    String commands = dryRun(0, SITE);
    for (String template : MetadataTest.templates()) {
      assertThat(commands)
          .contains("flex-template build gs://landing/templates/" + template + ".json");
    }
    assertThat(commands)
        .contains("-Dtemplate.main=" + IngestTemplate.class.getName(), "bank.books", "bank.cards")
        .doesNotContain("zferry/raw/", "zferry/ledger/");
    assertThat(commands.lines().filter(line -> line.contains("projects add-iam-policy-binding")))
        .map(line -> line.replaceFirst(".*--role=(\\S+).*", "$1"))
        .containsExactly(
            "roles/dataflow.worker",
            "roles/bigquery.jobUser",
            "roles/bigquery.readSessionUser",
            "projects/bank/roles/zferryLauncher");
  }

  @Test
  void grantsTheRolesThatTheStandInsAssumeAndEnablesTheirApis() throws Exception {
    assertThat(dryRun(0, SITE))
        .contains(Permissions.deployedRoles())
        .contains("secrets add-iam-policy-binding db2")
        .contains(
            Stream.of("logging", "cloudresourcemanager", "secretmanager", "bigquerystorage")
                .map(api -> api + ".googleapis.com")
                .toList());
  }

  @Test
  void noAgeRuleCoversTheJarThatWorkersFetch() throws Exception {
    Map<String, String> site = new HashMap<>(SITE);
    site.put("KEEP_DAYS", "3");
    String commands = dryRun(0, site);
    String jars = new Staging("gs://landing/zferry").jars();

    assertThat(commands).contains("--staging-location=" + jars + "\n");
    assertThat(Pattern.compile("\"(zferry/[^\"]*)\"").matcher(commands).results())
        .hasSize(3)
        .noneMatch(rule -> (jars + "/").startsWith("gs://landing/" + rule.group(1)));
  }

  @Test
  void deletedScratchFilesAreNotKeptAndBilled() throws Exception {
    assertThat(dryRun(0, SITE)).containsPattern("buckets create .*--soft-delete-duration=0");
  }

  @Test
  void aMissingSettingIsNamed() throws Exception {
    assertThat(dryRun(1, Map.of("PROJECT", "bank"))).contains("REGION");
  }

  @Test
  void cloudRunJobHasTheIngestImageAndOnlyTheStepMayRunIt() throws Exception {
    String commands = dryRun(0, SITE);
    String image = commands.replaceFirst("(?s).*ingest.json (--image=\\S+).*", "$1");

    assertThat(commands.lines().filter(line -> line.contains("run jobs deploy zferry-ingest")))
        .singleElement(InstanceOfAssertFactories.STRING)
        .contains(
            image + " ",
            "--service-account=zferry-worker@",
            "-cp,/template/zferry-templates.jar,"
                + CloudRunIngest.class.getName()
                + ",--project=bank,",
            "--max-retries=0");
    assertThat(commands.lines().filter(line -> line.contains("roles/run.")))
        .hasSize(2)
        .allMatch(
            line ->
                line.matches(
                    ".*run jobs add-iam-policy-binding zferry-ingest .*:zferry-uploader@.*"));
    assertThat(commands).contains(" run.googleapis.com", "\nCLOUD-RUN-JOB=zferry-ingest\n");
  }
}
