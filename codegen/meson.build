subdir('ir')
subdir('library')
subdir('emit')
