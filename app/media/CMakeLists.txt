hiplab_library(media decoders.cpp live_feed.cpp orientation.cpp picture.cpp samples.cpp scene.cpp video.cpp)
target_link_libraries(media PUBLIC base PRIVATE
  fmt::fmt PkgConfig::stb PkgConfig::libexif PkgConfig::libheif PkgConfig::libtiff-4 PkgConfig::libwebpdemux PkgConfig::libwebp)
