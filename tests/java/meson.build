# Each folder of src/ that holds tests is compiled on its own and run in one JVM, as the test
# `java-<folder>`. A folder may use the classes of any other, such as those of src/support/.
# Tests marked @Tag("long") run as `java-<folder>-long`, in the suite 'long'.

test_java = find_program('java')
compile_java_tests = find_program('compile')
junit = '/usr/share/java/junit-platform-console-standalone.jar'
# Meson builds tests along with everything else, and installing must not need JUnit.
if not import('fs').is_file(junit)
  subdir_done()
endif
java_test_sources = meson.current_source_dir() / 'src'
java_test_folders = run_command(
  'sh',
  '-c',
  'cd "$0" && find . -name "*Test.java" | cut -d / -f 2 | sort -u',
  java_test_sources,
  check: true,
).stdout().split()
java_long_folders = run_command(
  'sh',
  '-c',
  'cd "$0" && grep -rlF \'Tag("long")\' . | cut -d / -f 2',
  java_test_sources,
  check: true,
).stdout().split()

java_test_classes = {}
foreach folder : java_test_folders

  classes = custom_target(
    'java-tests-' + folder,
    input: bc2cl_jar,
    output: folder + '.classes',
    depfile: folder + '.d',
    # Not on the test, or meson would put it on the library path of every JVM there.
    depends: folder in ['arithmetic', 'reliability'] ? failing_library : [],
    command: [
      compile_java_tests,
      junit + ':' + bc2cl_jar.full_path(),
      java_test_sources,
      folder,
      '@OUTPUT@',
      '@DEPFILE@',
    ],
  )
  java_test_classes += {folder: classes}
  foreach suite : java_long_folders.contains(folder) ? ['java', 'long'] : ['java']
    test(
      'java-' + folder + (suite == 'long' ? '-long' : ''),
      test_java,
      args: [
        '-ea',
        '-XX:TieredStopAtLevel=1',
        '-Dtests.sourceRoot=' + meson.project_source_root(),
        '-Dtests.buildRoot=' + meson.project_build_root(),
        '-cp',
        ':'.join([bc2cl_jar.full_path(), classes.full_path(), junit]),
        'org.junit.platform.console.ConsoleLauncher',
        '--scan-class-path=' + classes.full_path(),
        '--include-engine=junit-jupiter',
        suite == 'long' ? '--include-tag=long' : '--exclude-tag=long',
        '--fail-if-no-tests',
        '--disable-banner',
        '--disable-ansi-colors',
      ],
      depends: [bc2cl_jar, classes] + (folder == 'input' ? [bc2cl_cli] : []),
      env: {'XDG_CACHE_HOME': meson.current_build_dir() / 'cache'},
      suite: suite,
      timeout: suite == 'long' ? 7200 : 600,
    )
  endforeach
endforeach
