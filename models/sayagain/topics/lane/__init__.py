"""Out-of-domain detection by topic classification, after Lane, Kawahara, Matsui and Nakamura."""
