package io.zferry.zos.doctor;

import io.zferry.error.Failure;
import io.zferry.error.Message;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Turns Google's refusals into the commands that supply what is missing. Google names a missing
 * permission only in its message, so that is read here. No return code depends on it.
 *
 * @param member who was refused, as IAM names it
 * @param uri the bucket, or an object in it
 * @param dataset {@code project.dataset}, if a table is checked
 */
public record Remedies(String project, String member, String uri, Optional<String> dataset)
    implements Checklist.Advice {
  private static final Pattern DISABLED_API =
      Pattern.compile("/apis/api/([a-z.]+)/overview\\?project=([-\\w]+)");
  private static final Pattern ACT_AS =
      Pattern.compile("act as service account ([-\\w.]+@[-\\w.]+\\w)");
  private static final Pattern CLOUD_RUN =
      Pattern.compile(
          "Permission 'run\\.(jobs|executions)\\.\\w+' denied .*?/locations/([-\\w]+)/jobs/([-\\w]+)");
  private static final Pattern PERMISSION =
      Pattern.compile(
          "(?<![-\\w./])(storage\\.(?:objects|buckets)|bigquery\\.(?:jobs|readsessions|tables|datasets)|dataflow\\.\\w+"
              + "|logging\\.logEntries|artifactregistry\\.repositories|serviceusage\\.services)\\.(?!com\\b)\\w+");
  private static final Map<String, String> PROJECT_ROLES =
      Map.of(
          "bigquery.jobs", "roles/bigquery.jobUser",
          "bigquery.readsessions", "roles/bigquery.readSessionUser",
          "dataflow.jobs", "roles/dataflow.developer",
          "dataflow.messages", "roles/dataflow.developer",
          "logging.logEntries", "roles/logging.logWriter",
          "artifactregistry.repositories", "roles/artifactregistry.reader",
          "serviceusage.services", "roles/serviceusage.serviceUsageConsumer");

  /** The same advice for another member. */
  public Remedies of(String otherMember) {
    return new Remedies(project, otherMember, uri, dataset);
  }

  /** The same advice for another bucket. */
  public Remedies in(String otherUri) {
    return new Remedies(project, member, otherUri, dataset);
  }

  /** Gives this advice where there is any, and otherwise the lines. */
  public Checklist.Advice orElse(Message... lines) {
    return failure -> {
      List<Message> specific = after(failure);
      return specific.isEmpty() ? List.of(lines) : specific;
    };
  }

  @Override
  public List<Message> after(Failure failure) {
    String text = failure.message();
    Matcher api = DISABLED_API.matcher(text);
    if (api.find()) {
      return command(
          "Enable the API " + api.group(1),
          "gcloud services enable " + api.group(1) + " --project=" + api.group(2));
    }
    Matcher account = ACT_AS.matcher(text);
    if (account.find()) {
      return grant("roles/iam.serviceAccountUser", "iam service-accounts", account.group(1));
    }
    Matcher job = CLOUD_RUN.matcher(text);
    if (job.find()) {
      return grant(
          job.group(1).equals("jobs") ? "roles/run.jobsExecutorWithOverrides" : "roles/run.viewer",
          "run jobs",
          job.group(3) + " --region=" + job.group(2));
    }
    Matcher permission = PERMISSION.matcher(text);
    if (permission.find()) {
      return grantFor(permission.group(1));
    }
    if (text.contains("bucket does not exist")) {
      return command(
          "Correct the bucket's name, or create it",
          "gcloud storage buckets create " + bucket() + " --project=" + project,
          "--uniform-bucket-level-access --location=REGION");
    }
    return List.of();
  }

  private List<Message> grantFor(String resource) {
    if (resource.equals("storage.objects")) {
      return grant("roles/storage.objectUser", "storage buckets", bucket());
    }
    if (resource.equals("storage.buckets")) {
      return grant("roles/storage.legacyBucketReader", "storage buckets", bucket());
    }
    if (resource.matches("bigquery.(tables|datasets)")) {
      return command(
          "Grant roles/bigquery.dataEditor on the dataset, which must exist",
          "bq query --project_id=" + project + " --nouse_legacy_sql",
          "'GRANT `roles/bigquery.dataEditor` ON SCHEMA `" + dataset.orElse("DATASET") + "`'",
          "'TO \"" + member + "\"'");
    }
    return grant(
        PROJECT_ROLES.getOrDefault(resource, "roles/dataflow.worker"), "projects", project);
  }

  private List<Message> grant(String role, String kind, String resource) {
    return command(
        "Grant " + role,
        "gcloud " + kind + " add-iam-policy-binding " + resource,
        "--member=" + member,
        "--role=" + role);
  }

  private String bucket() {
    return uri.replaceFirst("(gs://[^/]+).*", "$1");
  }

  /** A command is continued over several lines, because the spool would wrap a long one. */
  private static List<Message> command(String purpose, String... parts) {
    return (purpose + ":\n  " + String.join(" \\\n    ", parts))
        .lines()
        .map(Message::plain)
        .toList();
  }
}
