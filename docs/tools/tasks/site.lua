-- site: renders the book into $BUILD/site, and checks every link and listing.
return function()
  require('tasks.listings') { 'check' }
  require('site')(require('contents')(), require('files').build .. '/site/')
end
