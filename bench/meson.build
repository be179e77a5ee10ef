subdir('translation')
