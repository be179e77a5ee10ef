subdir('library')
subdir('emit')
