# gantrydoc
