description: List the subjects of the commits since a tag, one on each line.
executor_id: subprocess
parameters:
  - { name: tag, type: string, required: true }
config:
  command: git
  args: [log, --format=%s, "{tag}..HEAD"]
